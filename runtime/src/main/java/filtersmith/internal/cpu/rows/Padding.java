package filtersmith.internal.cpu.rows;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.SampledImage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the pixels of a strip's padded rows come from: the image itself in the middle, and the border at the ends. */
public final class Padding {
    /** Adjacent pixels that all show one column, or the border's constant for -1. */
    public record Repeat(int pixel, int count, int column) {}

    public final View view;
    public final Border border;
    public final Mask mask;

    /** Empty if the rows come from a ring. */
    public final byte[] bytes;

    public final @Nullable RowRing ring;

    /** 1 if each pixel of the image serves two columns and two rows, else 0. */
    final int halving;

    /** The pixels of a padded row. */
    public final int length;

    /** The pixels that lie inside the image, as at least those under the anchor do. */
    public final int insideFrom;

    public final int insideTo;

    /** The other pixels. */
    public final Repeat[] outside;

    private final int left;

    public Padding(Call call, int input, int left, int count) {
        this.view = call.inputs().get(input);
        this.border = call.binding().border();
        this.mask = call.binding().masks().get(input);
        this.ring = view.memory() instanceof RowRing rows ? rows : null;
        this.bytes = ring == null ? HostMemory.arrayOf(view.memory()) : new byte[0];
        InputDefinition.Kind kind =
                call.binding().definition().inputs().get(input).kind();
        this.halving = kind == InputDefinition.Kind.HALF_SIZE_WINDOW ? 1 : 0;
        this.length = count + mask.width() - 1;
        this.left = left;
        this.insideFrom = pixelAt(0);
        this.insideTo = pixelAt(view.parentWidth());
        List<Repeat> repeats = new ArrayList<>();
        // A sampler has no padded rows, and may be far narrower than the strip.
        if (kind != InputDefinition.Kind.SAMPLER) {
            addRepeats(0, insideFrom, repeats);
            addRepeats(insideTo, length, repeats);
        }
        this.outside = repeats.toArray(new Repeat[0]);
    }

    private void addRepeats(int from, int to, List<Repeat> repeats) {
        for (int first = from, end = from; first < to; first = end) {
            int shown = border.standIn(column(first), view.parentWidth());
            while (end < to && border.standIn(column(end), view.parentWidth()) == shown) {
                end++;
            }
            repeats.add(new Repeat(first, end - first, shown));
        }
    }

    /** Returns the parent's column under a pixel of a padded row, before the border applies. */
    public long column(int pixel) {
        return (long) view.x() + ((left + (long) pixel) >> halving) - mask.anchorX();
    }

    /** Returns whether the first pixel inside the image shares its column with the strip before. */
    boolean startsHalfway() {
        return ((left + insideFrom) & halving) != 0;
    }

    /** Returns where a line of the mask lies for an output row, in the parent's rows, before the border applies. */
    long position(int y, int line) {
        return (long) view.y() + (y >> halving) + line - mask.anchorY();
    }

    /** Returns the parent's row that stands at a position, or -1 for the border's constant. */
    int sourceRow(long position) {
        return border.standIn(position, view.parentHeight());
    }

    /** Returns where a pixel of the parent starts in {@link #bytes}. */
    public int offset(int sourceRow, long column) {
        return (int) (view.origin() + sourceRow * view.step() + column * view.pixelBytes());
    }

    private int pixelAt(long column) {
        return (int) Math.max(0, Math.min(length, ((column - view.x() + mask.anchorX()) << halving) - left));
    }

    /** Returns the input as a sampler reads it. */
    public SampledImage sampled() {
        SampledImage.Geometry geometry = new SampledImage.Geometry(
                (int) view.origin(),
                (int) view.step(),
                view.parentWidth(),
                view.parentHeight(),
                view.x(),
                view.y(),
                view.width(),
                view.height());
        return new SampledImage(bytes, view.type(), view.layout(), geometry, border);
    }
}
