package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.packed.Lanes;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.NumberKind;
import filtersmith.spi.RowLoop;
import java.io.Reader;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Runs the row loop of a kernel that asks for neither its column nor its channel. Such a loop can take a row's samples
 * in any order, so it gets all channels at once in the phases of {@link Lanes}, which vector loops can unpack and pack.
 */
final class LaneStrip extends LoopStrip {
    /** Each cell that is read takes a copy of a row. */
    private static final int MOST_CELLS = 49;

    private final int rowBytes;
    private final Lanes lanes;
    private final LaneInput[] inputs;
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
        this.inputs = new LaneInput[call.inputs().size()];
        Arrays.setAll(inputs, input -> new LaneInput(call, input, left, count, lanes));
        this.saturation = new Saturation(output.type(), call.kernel().result(), lanes.length());
        this.packed = (byte[]) RowShape.packed(1, rowBytes).newRow();
    }

    /** AC4 is left out, because a kernel might fault on an alpha sample that it should never see. */
    static boolean suits(Call call) {
        KernelTraits traits = call.kernel().traits();
        return call.output().type().isInteger()
                && call.output().layout() != Layout.AC4
                && call.kernel().reductions().isEmpty()
                && !traits.wholePixels()
                && traits.computedInputs().isEmpty()
                && traits.costPerCell() == 0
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
        for (LaneInput input : inputs) {
            input.moveTo(y);
        }
        loop.run(this);
        lanes.pack(saturation.apply(results()), packed);
        View output = call.output();
        System.arraycopy(packed, 0, HostMemory.arrayOf(output.memory()), Strip.start(output, left, y), rowBytes);
    }

    /** The loop may fetch the column and the channel, but its results do not depend on them. */
    @Override
    public int channel() {
        return 0;
    }

    @Override
    public Object tap(int input, int dx, int dy, int channel) {
        return inputs[input].tap(dx, dy);
    }

    @Override
    public Reader reader(int input) {
        return inputs[input];
    }

    @Override
    public Object sampler(int input) {
        throw new IllegalStateException("A kernel with a sampler does not run on lanes.");
    }

    @Override
    public Object reduction(int index) {
        throw new IllegalStateException("A kernel with a reduction does not run on lanes.");
    }
}
