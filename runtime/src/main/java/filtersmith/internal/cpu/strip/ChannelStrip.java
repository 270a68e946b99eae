package filtersmith.internal.cpu.strip;

import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.cpu.reduce.Reducers;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.resample.RowResampler;
import filtersmith.internal.cpu.rows.ChannelInput;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.graph.Area;
import filtersmith.spi.Reduction;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a kernel's row loop down a strip, on rows that each hold one channel. */
abstract class ChannelStrip extends LoopStrip {
    final ChannelInput[] inputs;

    /** By reduction and stored channel; made on first use. */
    private final @Nullable RowReducer[][] reducers;

    private final @Nullable RowResampler[] resamplers;

    private int channel;

    /** Whether this row has sampled what its tile lacks. */
    private boolean strayed;

    ChannelStrip(Call call, RowLoop loop, int left, int count) {
        super(call, loop, left, count, loop.channelsAtOnce(call.computedChannels()));
        this.inputs = new ChannelInput[call.inputs().size()];
        Arrays.setAll(inputs, input -> new ChannelInput(call, input, left, count));
        this.reducers = new RowReducer[call.kernel().reductions().size()][4];
        this.resamplers = new RowResampler[reducers.length];
    }

    /**
     * Runs the loop for all channels of a row, and returns whether it sampled what its tile lacks. The loop also reads
     * ahead for branches that are not taken, so only the author's method can then tell a fault.
     */
    final boolean runChannels(int y) {
        row = y;
        strayed = false;
        for (channel = 0; channel < call.computedChannels(); channel += channels()) {
            loop.run(this);
            takeResults();
        }
        return strayed;
    }

    /** Follows each run of the loop. */
    void takeResults() {}

    @Override
    public int channel() {
        return channel;
    }

    @Override
    @SuppressWarnings("unchecked") // a tap has its buffer's class
    public <T> T tap(int input, int dx, int dy, int channel, T buffer) {
        return (T) inputs[input].tap(row, dx, dy, channel, buffer);
    }

    @Override
    public Object[][] lines(int input) {
        return inputs[input].lines(row);
    }

    @Override
    public SampledImage sampler(int input) {
        Padding padding = inputs[input].padding;
        SampledImage image = padding.sampled();
        Area readable = padding.view.readable(padding.border.mode());
        if (!readable.equals(Area.EVERYWHERE)) {
            image.watchBorder((x, y) -> strayed |= !readable.contains(x, y));
        }
        return image;
    }

    @Override
    public Object reduction(int index, int channel) {
        Reduction reduction = call.kernel().reductions().get(index);
        ChannelInput input = inputs[reduction.input()];
        if (!Pixels.hasChannel(input.padding.view.layout(), channel)) {
            return RowArrays.create(reduction.result(), 0);
        }
        int stored = Pixels.storedChannel(input.padding.view.layout(), channel);
        if (reduction.resamples()) {
            return resampler(index, reduction).row(row, stored);
        }
        RowReducer reducer = reducers[index][stored];
        if (reducer == null) {
            reducer = Reducers.create(reduction, call.binding(), input, stored);
            reducers[index][stored] = reducer;
        }
        return reducer.reduce(row);
    }

    private RowResampler resampler(int index, Reduction reduction) {
        RowResampler resampler = resamplers[index];
        if (resampler == null) {
            Resampled job = Resampled.of(
                    call.pass().steps().get(0), reduction, call.inputs().get(reduction.input()), call.output());
            resampler = new RowResampler(job, sampler(reduction.input()), reduction.result(), left, count());
            resamplers[index] = resampler;
        }
        return resampler;
    }
}
