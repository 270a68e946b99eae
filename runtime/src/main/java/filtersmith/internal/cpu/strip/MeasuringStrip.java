package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.graph.Tally;
import filtersmith.spi.RowLoop;
import filtersmith.spi.StoredRow;
import filtersmith.spi.Subtotal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a measuring kernel's row loop down a strip. */
public final class MeasuringStrip extends ChannelStrip {
    private final Subtotal[][] subtotals;
    private final StoredInput[] stored;

    /** Takes what is measured again only to find a fault. */
    private @Nullable Tally discarded;

    /** Takes the subtotals by accumulator and channel. */
    public MeasuringStrip(Call call, RowLoop loop, int left, int count, Subtotal[][] subtotals) {
        super(call, loop, left, count);
        this.subtotals = subtotals;
        this.stored = new StoredInput[call.inputs().size()];
        Arrays.setAll(stored, input -> new StoredInput(call, input, left, count));
    }

    @Override
    public void filter(int y) {
        if (runChannels(y)) {
            discarded = discarded == null ? new Tally(call.tally()) : discarded;
            new PlainRows(call).measure(y, left, count(), discarded);
        }
    }

    @Override
    public Subtotal subtotal(int accumulator, int channel) {
        return subtotals[accumulator][channel];
    }

    @Override
    public StoredRow stored(int input, int dx, int dy, int channel) {
        return stored[input].tap(row, dx, dy, channel);
    }
}
