package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.packed.Lanes;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.NumberKind;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;
import java.lang.reflect.Array;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the row loop of a kernel that asks for neither its column nor its channel. Such a loop can take a row's samples
 * in any order, so it gets all channels at once in the phases of {@link Lanes}, which vector loops can unpack and pack.
 */
final class LaneStrip extends LoopStrip {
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
                        .length(),
                1);
        View output = call.output();
        this.rowBytes = count * output.pixelBytes();
        this.lanes = Lanes.of(output.type(), rowBytes);
        this.pixels = count;
        this.inputs = new LaneInput[call.inputs().size()][2];
        this.saturation = new Saturation(output.type(), call.kernel().result(), lanes.length());
        this.packed = (byte[]) RowShape.packed(1, rowBytes).newRow();
    }

    /** AC4 is left out, because a kernel might fault on an alpha sample that it should never see. */
    static boolean suits(Call call, RowLoop loop) {
        KernelTraits traits = call.kernel().traits();
        return call.output().type().isInteger()
                && call.output().layout() != Layout.AC4
                && call.kernel().reductions().isEmpty()
                && !traits.wholePixels()
                && !loop.readsLines()
                && loop.channelsAtOnce(call.output().layout().channels()) == 1
                && IntStream.range(0, call.inputs().size()).allMatch(input -> suits(call, input));
    }

    private static boolean suits(Call call, int input) {
        View view = call.inputs().get(input);
        Mask mask = call.binding().masks().get(input);
        return call.binding().definition().inputs().get(input).kind() == Kind.WINDOW
                && view.type() == call.output().type()
                && view.layout() == call.output().layout()
                && call.kernel().samples().get(input) != NumberKind.DOUBLE
                && mask.width() * mask.height() <= MOST_CELLS;
    }

    @Override
    public void filter(int y) {
        row = y;
        loop.run(this);
        lanes.pack(saturation.apply(results(0)), packed);
        View output = call.output();
        System.arraycopy(packed, 0, HostMemory.arrayOf(output.memory()), Strip.start(output, left, y), rowBytes);
    }

    /** The loop may fetch the column and the channel, but its results do not depend on them. */
    @Override
    public int channel() {
        return 0;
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
        return (T) (Array.getLength(tap) == 0
                ? RowArrays.create(RowArrays.kindOfRow(buffer), 0)
                : RowArrays.converted(tap, buffer, count()));
    }

    @Override
    public Object[][] lines(int input) {
        throw new IllegalStateException("A loop that reads lines does not run on lanes.");
    }

    @Override
    public SampledImage sampler(int input) {
        throw new IllegalStateException("A kernel with a sampler does not run on lanes.");
    }

    @Override
    public Object reduction(int index, int channel) {
        throw new IllegalStateException("A kernel with a reduction does not run on lanes.");
    }
}
