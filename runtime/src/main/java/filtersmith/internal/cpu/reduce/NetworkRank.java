package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** A rank in a small mask: Batcher's sorting network on whole rows, less the steps that the rank does not need. */
final class NetworkRank implements RowReducer {
    /** Leaves the lesser of two wires on the lower one and the greater on the upper one, as far as they are needed. */
    private record Exchange(int lower, int upper, boolean needsLower, boolean needsUpper) {}

    private final Combiner min;
    private final Combiner max;
    private final RowCache cache;
    private final int rank;
    private final int count;
    private final MaskRun[] runs;
    private final Exchange[] network;
    private final Object[] wires;
    private Object spare;

    NetworkRank(Combiner min, Combiner max, RowCache cache, Mask mask, int rank, int count) {
        this.min = min;
        this.max = max;
        this.cache = cache;
        this.rank = rank;
        this.count = count * cache.shape().stride();
        this.runs = MaskRun.of(mask);
        this.network = forRank(sortingNetwork(mask.count()), mask.count(), rank);
        this.wires = new Object[mask.count()];
        Arrays.setAll(wires, unused -> cache.newRow());
        this.spare = cache.newRow();
    }

    @Override
    public Object reduce(int y) {
        int wire = 0;
        for (MaskRun run : runs) {
            Object row = cache.row(y, run.line());
            for (int cell = 0; cell < run.length(); cell++) {
                RowArrays.copy(row, (run.column() + cell) * cache.shape().stride(), wires[wire++], count);
            }
        }
        for (Exchange exchange : network) {
            Object lower = wires[exchange.lower];
            Object upper = wires[exchange.upper];
            if (exchange.needsLower) {
                min.apply(lower, upper, spare, count);
                wires[exchange.lower] = spare;
                spare = lower;
            }
            if (exchange.needsUpper) {
                max.apply(lower, upper, upper, count);
            }
        }
        return wires[rank];
    }

    /** Returns the odd-even merge sort of any number of wires. */
    private static List<Exchange> sortingNetwork(int size) {
        List<Exchange> network = new ArrayList<>();
        for (int sorted = 1; sorted < size; sorted *= 2) {
            for (int gap = sorted; gap > 0; gap /= 2) {
                for (int start = gap % sorted; start + gap < size; start += 2 * gap) {
                    for (int wire = start; wire < start + gap && wire + gap < size; wire++) {
                        if (wire / (2 * sorted) == (wire + gap) / (2 * sorted)) {
                            network.add(new Exchange(wire, wire + gap, true, true));
                        }
                    }
                }
            }
        }
        return network;
    }

    private static Exchange[] forRank(List<Exchange> network, int size, int rank) {
        boolean[] needed = new boolean[size];
        needed[rank] = true;
        Deque<Exchange> kept = new ArrayDeque<>();
        for (int i = network.size() - 1; i >= 0; i--) {
            int lower = network.get(i).lower;
            int upper = network.get(i).upper;
            if (needed[lower] || needed[upper]) {
                kept.addFirst(new Exchange(lower, upper, needed[lower], needed[upper]));
                needed[lower] = true;
                needed[upper] = true;
            }
        }
        return kept.toArray(new Exchange[0]);
    }
}
