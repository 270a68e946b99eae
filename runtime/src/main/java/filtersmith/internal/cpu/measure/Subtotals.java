package filtersmith.internal.cpu.measure;

import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.Subtotal;
import java.util.Arrays;

/** What one share of a measuring kernel's pixels adds up in, by accumulator and channel. */
public final class Subtotals {
    private Subtotals() {}

    public static Subtotal[][] of(TallyLayout layout) {
        Subtotal[][] subtotals = new Subtotal[layout.accumulators().size()][layout.channels()];
        for (int i = 0; i < subtotals.length; i++) {
            int accumulator = i;
            Arrays.setAll(
                    subtotals[i],
                    unused -> new Subtotal(layout.accumulators().get(accumulator), layout.bins(accumulator)));
        }
        return subtotals;
    }

    public static void addTo(Tally tally, Subtotal[][] subtotals) {
        for (int accumulator = 0; accumulator < subtotals.length; accumulator++) {
            for (int channel = 0; channel < subtotals[accumulator].length; channel++) {
                tally.add(accumulator, channel, subtotals[accumulator][channel]);
            }
        }
    }
}
