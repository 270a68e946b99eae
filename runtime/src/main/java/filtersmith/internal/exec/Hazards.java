package filtersmith.internal.exec;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds out whether the order of many calls matters, because one writes where any reads or another writes. */
public final class Hazards {
    private Hazards() {}

    public static boolean any(List<Rows> read, List<Rows> written) {
        List<Rows> uses = new ArrayList<>(read);
        uses.addAll(written);
        long[] starts = new long[uses.size()];
        long[] ends = new long[uses.size()];
        for (int i = 0; i < starts.length; i++) {
            Rows rows = uses.get(i);
            // Private memory has no address to sort by. Where two made-up ones clash, the exact test tells them apart.
            Memory memory = rows.memory();
            long base = memory.address() == Memory.PRIVATE ? (long) System.identityHashCode(memory) << 31 : 0;
            starts[i] = base + rows.start();
            ends[i] = base + rows.end();
        }
        if (allApart(starts.clone(), ends.clone())) {
            return false;
        }
        int[] order = IntStream.range(0, starts.length)
                .boxed()
                .sorted(Comparator.comparingLong(use -> starts[use]))
                .mapToInt(use -> use)
                .toArray();
        // Those whose range is still open. Reads never meet each other, however many share an image.
        List<Integer> reads = new ArrayList<>();
        List<Integer> writes = new ArrayList<>();
        for (int use : order) {
            boolean isWrite = use >= read.size();
            for (List<Integer> open : isWrite ? List.of(reads, writes) : List.of(writes)) {
                open.removeIf(other -> ends[other] <= starts[use]);
                if (open.stream().anyMatch(other -> Overlap.between(uses.get(other), uses.get(use)))) {
                    return true;
                }
            }
            (isWrite ? writes : reads).add(use);
        }
        return false;
    }

    /** The usual case, in which no two ranges of addresses meet. */
    private static boolean allApart(long[] starts, long[] ends) {
        Arrays.sort(starts);
        Arrays.sort(ends);
        for (int i = 1; i < starts.length; i++) {
            if (starts[i] < ends[i - 1]) {
                return false;
            }
        }
        return true;
    }
}
