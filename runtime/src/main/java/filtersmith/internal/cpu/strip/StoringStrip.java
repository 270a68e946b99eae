package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.spi.RowLoop;
import org.jspecify.annotations.Nullable;

/** Runs any filter's row loop down a strip, and stores its results channel by channel. */
public final class StoringStrip extends ChannelStrip {
    private final RowStore store;
    private final @Nullable AlphaRows alpha;

    public StoringStrip(Call call, RowLoop loop, int left, int count) {
        super(call, loop, left, count);
        this.store = RowStore.of(call.output(), call.kernel().result(), count);
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
    }

    @Override
    public void filter(int y) {
        if (runChannels(y)) {
            new PlainRows(call).filter(y, left, count());
        }
        if (alpha != null) {
            alpha.write(y);
        }
    }

    @Override
    void takeResults() {
        for (int i = 0; i < channels(); i++) {
            store.write(results(i), HostMemory.indexOf(call.output(), left, row), channel() + i);
        }
    }
}
