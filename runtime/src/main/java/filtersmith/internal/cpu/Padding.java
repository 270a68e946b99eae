package filtersmith.internal.cpu;

import filtersmith.Mask;
import filtersmith.internal.BorderRule;
import filtersmith.internal.Call;
import filtersmith.internal.View;
import filtersmith.internal.host.HostMemory;
import filtersmith.spi.InputDefinition;

/** Where the pixels of a strip's padded rows come from: the image itself in the middle, and the border at the ends. */
final class Padding {
    final View view;
    final BorderRule border;
    final Mask mask;
    final byte[] bytes;

    /** 1 if each pixel of the image serves two columns and two rows, else 0. */
    final int halving;

    /** The pixels of a padded row. */
    final int length;

    /** The pixels that lie inside the image. */
    final int insideFrom;

    final int insideTo;

    /** For the other pixels, in order: the column to read, or -1 for the border's constant. */
    final int[] outsideColumns;

    private final int left;

    Padding(Call call, int input, int left, int count) {
        this.view = call.inputs().get(input);
        this.border = call.binding().border();
        this.mask = call.binding().masks().get(input);
        this.bytes = HostMemory.arrayOf(view.memory());
        InputDefinition.Kind kind =
                call.binding().definition().inputs().get(input).kind();
        this.halving = kind == InputDefinition.Kind.HALF_SIZE_WINDOW ? 1 : 0;
        this.length = count + mask.width() - 1;
        this.left = left;
        this.insideFrom = pixelAt(0);
        this.insideTo = pixelAt(view.parentWidth());
        this.outsideColumns = new int[length - (insideTo - insideFrom)];
        for (int outside = 0; outside < outsideColumns.length; outside++) {
            outsideColumns[outside] = border.map(column(outsidePixel(outside)), view.parentWidth());
        }
    }

    /** Returns the parent's column under a pixel of a padded row, before the border applies. */
    long column(int pixel) {
        return (long) view.x() + ((left + (long) pixel) >> halving) - mask.anchorX();
    }

    /** Returns whether the first pixel inside the image shares its column with the strip before. */
    boolean startsHalfway() {
        return ((left + insideFrom) & halving) != 0;
    }

    int outsidePixel(int outside) {
        return outside < insideFrom ? outside : outside + insideTo - insideFrom;
    }

    /** Returns where a line of the mask lies for an output row, in the parent's rows, before the border applies. */
    long position(int y, int line) {
        return (long) view.y() + (y >> halving) + line - mask.anchorY();
    }

    /** Returns the parent's row that stands at a position, or -1 for the border's constant. */
    int sourceRow(long position) {
        return border.map(position, view.parentHeight());
    }

    /** Returns where a pixel of the parent starts in {@link #bytes}. */
    int offset(int sourceRow, long column) {
        return (int) (view.origin() + sourceRow * view.step() + column * view.pixelBytes());
    }

    private int pixelAt(long column) {
        return (int) Math.max(0, Math.min(length, ((column - view.x() + mask.anchorX()) << halving) - left));
    }
}
