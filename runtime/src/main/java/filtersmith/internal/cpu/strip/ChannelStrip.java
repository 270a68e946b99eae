package filtersmith.internal.cpu.strip;

import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cpu.reduce.Reducers;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.rows.ChannelInput;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.spi.Reduction;
import filtersmith.spi.RowLoop;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a kernel's row loop down a strip, one channel at a time. */
final class ChannelStrip extends LoopStrip {
    private final ChannelInput[] inputs;
    private final RowStore store;
    private final @Nullable AlphaRows alpha;

    /** By reduction and stored channel; made on first use. */
    private final @Nullable RowReducer[][] reducers;

    private int channel;

    ChannelStrip(Call call, RowLoop loop, int left, int count) {
        super(call, loop, left, count);
        this.inputs = new ChannelInput[call.inputs().size()];
        Arrays.setAll(inputs, input -> new ChannelInput(call, input, left, count));
        this.store = RowStore.of(call.output(), call.kernel().result(), count);
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
        this.reducers = new RowReducer[call.kernel().reductions().size()][4];
    }

    @Override
    public void filter(int y) {
        row = y;
        for (channel = 0; channel < call.computedChannels(); channel++) {
            for (ChannelInput input : inputs) {
                input.moveTo(y);
            }
            loop.run(this);
            store.write(results(), Strip.start(call.output(), left, y), channel);
        }
        if (alpha != null) {
            alpha.write(y);
        }
    }

    @Override
    public int channel() {
        return channel;
    }

    @Override
    public Object tap(int input, int dx, int dy, int channel) {
        return inputs[input].tap(dx, dy, channel);
    }

    @Override
    public Reader reader(int input) {
        return inputs[input].reader();
    }

    @Override
    public Object sampler(int input) {
        return inputs[input].sampler(channel);
    }

    @Override
    public Object reduction(int index) {
        Reduction reduction = call.kernel().reductions().get(index);
        ChannelInput input = inputs[reduction.input()];
        if (!Pixels.hasChannel(input.padding.view.layout(), channel)) {
            return RowArrays.create(reduction.result(), 0);
        }
        int stored = Pixels.storedChannel(input.padding.view.layout(), channel);
        RowReducer reducer = reducers[index][stored];
        if (reducer == null) {
            reducer = Reducers.create(reduction, call.binding().values(), input, stored);
            reducers[index][stored] = reducer;
        }
        return reducer.reduce(row);
    }
}
