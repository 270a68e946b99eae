package filtersmith;

import filtersmith.internal.backend.heap.PlainAccumulators;
import filtersmith.internal.check.TallyDifference;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.Subtotal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a measuring kernel's generated loop and its own method add for one sample of a {@link StaleCheck}. */
final class StaleTallies {
    /** Clearing and comparing this many cells takes about as long as one of a kernel's operations. */
    private static final int CELLS_PER_OPERATION = 8;

    private final TallyLayout layout;
    private final Map<List<Integer>, Subtotal> subtotals = new HashMap<>();
    private final Tally own;

    StaleTallies(Binding binding, KernelDefinition kernel) {
        layout = TallyLayout.of(binding, kernel, Layout.C1);
        own = new Tally(layout);
    }

    static int operations(Binding binding, KernelDefinition kernel) {
        return TallyLayout.of(binding, kernel, Layout.C1).cells() / CELLS_PER_OPERATION;
    }

    /** Returns what the loop adds to. */
    Subtotal subtotal(int accumulator, int channel) {
        return subtotals.computeIfAbsent(
                List.of(accumulator, channel),
                unused -> new Subtotal(layout.accumulators().get(accumulator), layout.bins(accumulator)));
    }

    /** Returns the windows, followed by what the method adds to. */
    Object[] after(Object[] windows, int x, int y) {
        return new PlainAccumulators(own).after(windows, x, y, 0);
    }

    /** Returns in words how the loop's results for a channel differ from the method's, or an empty string. */
    String difference(int channel) {
        Tally generated = new Tally(layout);
        for (int i = 0; i < layout.accumulators().size(); i++) {
            AccumulatorDefinition accumulator = layout.accumulators().get(i);
            if (accumulator.isWhole() || accumulator.isExtreme() || accumulator.mostAdds() <= 1) {
                generated.add(i, 0, subtotal(i, channel));
            } else {
                // The loop may add in another order, and so round differently.
                System.arraycopy(own.cells(), layout.start(i), generated.cells(), layout.start(i), layout.plane(i));
            }
        }
        return Arrays.equals(own.cells(), generated.cells()) ? "" : TallyDifference.between(own, generated, 0);
    }
}
