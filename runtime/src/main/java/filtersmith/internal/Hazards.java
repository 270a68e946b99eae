package filtersmith.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds out whether the order of many calls matters, because one writes where any reads or another writes. */
public final class Hazards {
    private final List<Use> uses;

    private record Use(long start, long end, Rows rows, boolean written) {}

    public Hazards(int calls) {
        uses = new ArrayList<>(2 * calls);
    }

    public void add(Binding binding, View input, View output) {
        add(Overlap.readable(binding, 0, input), false);
        add(output.rows(), true);
    }

    private void add(Rows rows, boolean written) {
        // Private memory has no address to sort by. Where two made-up ones clash, the exact test tells them apart.
        long base = rows.memory().address() == Memory.PRIVATE ? (long) System.identityHashCode(rows.memory()) << 31 : 0;
        uses.add(new Use(base + Overlap.start(rows), base + Overlap.end(rows), rows, written));
    }

    public boolean any() {
        uses.sort(Comparator.comparingLong(Use::start));
        for (int i = 0; i < uses.size(); i++) {
            Use use = uses.get(i);
            for (int j = i + 1; j < uses.size() && uses.get(j).start() < use.end(); j++) {
                Use other = uses.get(j);
                if ((use.written() || other.written()) && Overlap.between(use.rows(), other.rows())) {
                    return true;
                }
            }
        }
        return false;
    }
}
