package filtersmith.internal.cpu.strip;

import filtersmith.Mask;
import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.AlphaRows;
import filtersmith.internal.cpu.reduce.Reducers;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.rows.ChannelInput;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.spi.Reduction;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a kernel's row loop down a strip, one channel at a time. It is the {@link Row} that the loop sees. */
final class ChannelStrip implements Row, Strip {
    private final Call call;
    private final int left;
    private final int count;
    private final RowLoop loop;
    private final ChannelInput[] inputs;
    private final Object results;
    private final RowStore store;

    /** By reduction and stored channel; made on first use. */
    private final @Nullable RowReducer[][] reducers;

    private int row;
    private int channel;

    ChannelStrip(Call call, RowLoop loop, int left, int count) {
        this.call = call;
        this.left = left;
        this.count = count;
        this.loop = loop;
        this.inputs = new ChannelInput[call.inputs().size()];
        Arrays.setAll(inputs, input -> new ChannelInput(call, input, left, count));
        this.results = RowArrays.create(call.kernel().result(), count);
        this.store = RowStore.of(call.output(), call.kernel().result(), count);
        this.reducers = new RowReducer[call.kernel().reductions().size()][4];
    }

    @Override
    public void filter(int y) {
        row = y;
        for (channel = 0; channel < call.output().layout().filteredChannels(); channel++) {
            for (ChannelInput input : inputs) {
                input.moveTo(y);
            }
            loop.run(this);
            store.write(results, Strip.start(call.output(), left, y), channel);
        }
        AlphaRows.write(call, left, count, y);
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int x() {
        return call.x() + left;
    }

    @Override
    public int y() {
        return call.y() + row;
    }

    @Override
    public int channel() {
        return channel;
    }

    @Override
    public Object value(int index) {
        return call.binding().values().get(index);
    }

    @Override
    public Mask mask(int input) {
        return inputs[input].mask();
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
        if (!Pixels.hasChannel(input.layout(), channel)) {
            return RowArrays.empty(Reducers.resultKind(reduction, input));
        }
        int stored = Pixels.storedChannel(input.layout(), channel);
        RowReducer reducer = reducers[index][stored];
        if (reducer == null) {
            reducer = Reducers.create(reduction, call.binding().values(), input, stored);
            reducers[index][stored] = reducer;
        }
        return reducer.reduce(row);
    }

    @Override
    public Object results() {
        return results;
    }
}
