package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.packed.PackedLoader;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.Row;
import filtersmith.spi.StoredRow;

/** Gives a strip one window's samples as they are stored: in the image itself, or else in padded copies of its rows. */
final class StoredInput {
    private final Padding padding;
    private final int left;
    private final boolean isReadable;
    private final RowCache padded;

    StoredInput(Call call, int input, int left, int count) {
        this.padding = new Padding(call, input, left, count);
        this.left = left;
        this.isReadable = padding.ring == null
                && padding.view.layout() == Layout.C1
                && call.binding().definition().inputs().get(input).kind() == InputDefinition.Kind.WINDOW;
        PackedLoader loader = new PackedLoader(padding);
        this.padded = new RowCache(
                padding,
                loader.shape(),
                RowCache.capacity(padding, loader.shape(), true),
                (sourceRow, row) -> loader.loadAsStored(sourceRow, (byte[]) row));
    }

    /** Does {@link Row#stored} for an output row. */
    StoredRow tap(int y, int dx, int dy, int channel) {
        Mask mask = padding.mask;
        int column = dx + mask.anchorX();
        int line = dy + mask.anchorY();
        boolean isInside = column >= 0 && column < mask.width() && line >= 0 && line < mask.height();
        if (!isReadable || !isInside || !Pixels.hasChannel(Layout.C1, channel)) {
            return StoredRow.NONE;
        }
        return dx == 0 && dy == 0
                ? new StoredRow(padding.bytes, HostMemory.indexOf(padding.view, left, y), padding.view.type())
                : new StoredRow((byte[]) padded.row(y, line), column * padding.view.pixelBytes(), padding.view.type());
    }
}
