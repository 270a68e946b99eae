package filtersmith.internal.exec;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds out whether the order of many calls matters, because one writes where any reads or another writes. */
public final class Hazards {
    /** What the calls touch, by number. It is asked for twice rather than kept, since a batch has thousands. */
    public interface Uses {
        int count();

        /** Returns nothing for a use that need not be looked at. */
        @Nullable
        View pixels(int use);

        boolean writes(int use);
    }

    private record Use(Rows rows, boolean writes, long start, long end) {}

    private Hazards() {}

    public static boolean any(Uses uses) {
        if (areApart(uses)) {
            return false;
        }
        List<Use> all = new ArrayList<>();
        for (int i = 0; i < uses.count(); i++) {
            View pixels = uses.pixels(i);
            if (pixels != null) {
                Rows rows = pixels.rows();
                long base = baseOf(rows.memory());
                all.add(new Use(rows, uses.writes(i), base + rows.start(), base + rows.end()));
            }
        }
        all.sort(Comparator.comparingLong(Use::start));
        // Those whose range is still open. Reads never meet each other, however many share an image.
        List<Use> reads = new ArrayList<>();
        List<Use> writes = new ArrayList<>();
        for (Use use : all) {
            for (List<Use> open : use.writes ? List.of(reads, writes) : List.of(writes)) {
                open.removeIf(other -> other.end <= use.start);
                if (open.stream().anyMatch(other -> Overlap.between(other.rows, use.rows))) {
                    return true;
                }
            }
            (use.writes ? writes : reads).add(use);
        }
        return false;
    }

    /** Private memory has no address to sort by. Where two made-up ones clash, the exact test tells them apart. */
    private static long baseOf(Memory memory) {
        return memory.address() == Memory.PRIVATE ? (long) System.identityHashCode(memory) << 31 : 0;
    }

    /** The usual case, in which no two ranges of addresses meet. */
    private static boolean areApart(Uses uses) {
        long[] starts = new long[uses.count()];
        long[] ends = new long[starts.length];
        int count = 0;
        long longest = 0;
        for (int i = 0; i < starts.length; i++) {
            View pixels = uses.pixels(i);
            if (pixels != null) {
                Rows rows = pixels.rows();
                long base = baseOf(rows.memory());
                starts[count] = base + rows.start();
                ends[count] = base + rows.end();
                longest = Math.max(longest, ends[count] - starts[count]);
                count++;
            }
        }
        Arrays.sort(starts, 0, count);
        long nearest = Long.MAX_VALUE;
        for (int i = 1; i < count; i++) {
            nearest = Math.min(nearest, starts[i] - starts[i - 1]);
        }
        if (nearest >= longest) {
            return true;
        }
        Arrays.sort(ends, 0, count);
        return IntStream.range(1, count).allMatch(i -> starts[i] >= ends[i - 1]);
    }
}
