package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.packed.PackedLoader;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.graph.KernelNode;
import filtersmith.spi.RowLoop;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Gives a loop floating samples in the order in which the image holds them, so that none is unpacked. */
final class FloatingStrip extends InterleavedStrip {
    private final int channels;
    private final Padding[] paddings;
    private final RowCache[] caches;
    private final Object stored;
    private final RowStore store;

    FloatingStrip(Call call, RowLoop loop, int left, int count) {
        super(call, loop, left, count * call.output().layout().channels());
        this.channels = call.output().layout().channels();
        this.paddings = new Padding[call.inputs().size()];
        Arrays.setAll(paddings, input -> new Padding(call, input, left, count));
        this.caches = Arrays.stream(paddings).map(this::cache).toArray(RowCache[]::new);
        this.stored = RowArrays.create(RowArrays.kindOf(call.output().type()), count());
        this.store = new FloatingStore(call.output(), count(), 1);
    }

    static boolean suits(KernelNode node, RowLoop loop) {
        return !node.shape().type().isInteger() && node.shape().layout() != Layout.C1 && treatsSamplesAlike(node, loop);
    }

    private RowCache cache(Padding padding) {
        PackedLoader loader = new PackedLoader(padding);
        byte[] packed = (byte[]) loader.shape().newRow();
        ByteBuffer bytes = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        RowShape shape = RowShape.of(RowArrays.kindOf(padding.view.type()), padding.length * channels);
        return new RowCache(padding, shape, RowCache.capacity(padding, shape, true), (sourceRow, row) -> {
            loader.load(sourceRow, packed);
            if (row instanceof float[] floats) {
                bytes.asFloatBuffer().get(floats, 0, shape.length());
            } else {
                bytes.asDoubleBuffer().get((double[]) row, 0, shape.length());
            }
        });
    }

    @Override
    public void filter(int y) {
        row = y;
        loop.run(this);
        store.write(results(0), HostMemory.indexOf(call.output(), left, y), 0);
    }

    @Override
    @SuppressWarnings("unchecked") // a tap has its buffer's class
    public <T> T tap(int input, int dx, int dy, int channel, T buffer) {
        Mask mask = paddings[input].mask;
        int column = dx + mask.anchorX();
        int line = dy + mask.anchorY();
        if (column < 0 || column >= mask.width() || line < 0 || line >= mask.height()) {
            return (T) RowArrays.create(RowArrays.kindOfRow(buffer), 0);
        }
        Object copy = buffer.getClass() == stored.getClass() ? buffer : stored;
        Object tap = RowArrays.shifted(caches[input].row(row, line), column * channels, copy, count());
        return (T) RowArrays.converted(tap, buffer, count());
    }
}
