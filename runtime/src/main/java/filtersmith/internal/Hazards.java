package filtersmith.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds out whether the order of many calls matters, because one writes where any reads or another writes. */
public final class Hazards {
    private final int calls;
    // What each call reads, and then what each writes. That order is mostly sorted already.
    private final Rows[] uses;
    private final long[] starts;
    private final long[] ends;

    public Hazards(int calls) {
        this.calls = calls;
        uses = new Rows[2 * calls];
        starts = new long[2 * calls];
        ends = new long[2 * calls];
    }

    public void set(int call, Binding binding, View input, View output) {
        set(call, Overlap.readable(binding, 0, input));
        set(calls + call, output.rows());
    }

    private void set(int use, Rows rows) {
        // Private memory has no address to sort by. Where two made-up ones clash, the exact test tells them apart.
        long base = rows.memory().address() == Memory.PRIVATE ? (long) System.identityHashCode(rows.memory()) << 31 : 0;
        uses[use] = rows;
        starts[use] = base + Overlap.start(rows);
        ends[use] = base + Overlap.end(rows);
    }

    public boolean any() {
        return !allApart() && anyExactly();
    }

    /** The usual case, in which no two ranges of addresses meet. */
    private boolean allApart() {
        long[] sortedStarts = starts.clone();
        long[] sortedEnds = ends.clone();
        Arrays.sort(sortedStarts);
        Arrays.sort(sortedEnds);
        for (int i = 1; i < sortedStarts.length; i++) {
            if (sortedStarts[i] < sortedEnds[i - 1]) {
                return false;
            }
        }
        return true;
    }

    private boolean anyExactly() {
        int[] order = IntStream.range(0, uses.length)
                .boxed()
                .sorted(Comparator.comparingLong(use -> starts[use]))
                .mapToInt(use -> use)
                .toArray();
        for (int i = 0; i < order.length; i++) {
            for (int j = i + 1; j < order.length && starts[order[j]] < ends[order[i]]; j++) {
                if (Math.max(order[i], order[j]) >= calls && Overlap.between(uses[order[i]], uses[order[j]])) {
                    return true;
                }
            }
        }
        return false;
    }
}
