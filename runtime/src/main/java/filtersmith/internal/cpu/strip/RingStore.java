package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowRing;
import filtersmith.spi.NumberKind;
import org.jspecify.annotations.Nullable;

/** Stores some columns of a step whose results are in a ring, because its own group reads them too. */
public final class RingStore implements Strip {
    private final Call call;
    private final RowRing ring;
    private final int left;
    private final int count;
    private final Object samples;
    private final RowStore store;
    private final @Nullable AlphaRows alpha;

    public RingStore(Call call, int left, int count, RowRing ring) {
        NumberKind kind = RowArrays.kindOf(call.output().type());
        this.call = call;
        this.ring = ring;
        this.left = left;
        this.count = count;
        this.samples = RowArrays.create(kind, count);
        this.store = RowStore.of(call.output(), kind, count);
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
    }

    @Override
    public void filter(int y) {
        for (int channel = 0; channel < call.computedChannels(); channel++) {
            store.write(
                    ring.copy(y, channel, left, samples, count), HostMemory.indexOf(call.output(), left, y), channel);
        }
        if (alpha != null) {
            alpha.write(y);
        }
    }
}
