package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.packed.Lanes;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.graph.KernelNode;
import filtersmith.spi.NumberKind;
import filtersmith.spi.RowLoop;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * Gives a loop integer samples in the phases of {@link Lanes}, which vector loops can unpack and pack.
 */
final class LaneStrip extends InterleavedStrip {
    /** Each cell that is read takes a copy of a row. */
    private static final int MOST_CELLS = 49;

    private final int rowBytes;
    private final Lanes lanes;
    private final int pixels;

    /** By input, as ints and as floats; made on first use. */
    private final @Nullable LaneInput[][] inputs;

    private final Saturation saturation;
    private final byte[] packed;

    LaneStrip(Call call, RowLoop loop, int left, int count) {
        super(
                call,
                loop,
                left,
                Lanes.of(call.output().type(), count * call.output().pixelBytes())
                        .length());
        View output = call.output();
        this.rowBytes = count * output.pixelBytes();
        this.lanes = Lanes.of(output.type(), rowBytes);
        this.pixels = count;
        this.inputs = new LaneInput[call.inputs().size()][2];
        this.saturation = new Saturation(output.type(), call.kernel().result(), lanes.length());
        this.packed = (byte[]) RowShape.packed(1, rowBytes).newRow();
    }

    static boolean suits(KernelNode node, RowLoop loop) {
        return node.shape().type().isInteger()
                && treatsSamplesAlike(node, loop)
                && !node.kernel().samples().contains(NumberKind.DOUBLE)
                && node.binding().masks().stream().allMatch(mask -> mask.width() * mask.height() <= MOST_CELLS);
    }

    @Override
    public void filter(int y) {
        row = y;
        loop.run(this);
        lanes.pack(saturation.apply(results(0)), packed);
        View output = call.output();
        System.arraycopy(packed, 0, HostMemory.arrayOf(output.memory()), HostMemory.indexOf(output, left, y), rowBytes);
    }

    @Override
    @SuppressWarnings("unchecked") // a tap has its buffer's class
    public <T> T tap(int input, int dx, int dy, int channel, T buffer) {
        int form = buffer instanceof int[] ? 0 : 1;
        LaneInput source = inputs[input][form];
        if (source == null) {
            source = new LaneInput(call, input, form == 0 ? NumberKind.INT : NumberKind.FLOAT, left, pixels, lanes);
            inputs[input][form] = source;
        }
        Object tap = source.tap(row, dx, dy);
        return (T)
                (Array.getLength(tap) == 0
                        ? RowArrays.create(RowArrays.kindOfRow(buffer), 0)
                        : RowArrays.converted(tap, buffer, count()));
    }
}
