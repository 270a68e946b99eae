package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.Arrays;

/** The median of a large window of {@link SortKeys}, by Hoare's selection for each pixel. */
final class SelectionMedian implements RowReducer {
    /** An input that defeats the pivots is sorted after this many rounds, so the time is never quadratic. */
    private static final int MAX_ROUNDS = 64;

    private final RowCache cache;
    private final MaskRun[] runs;
    private final int count;
    private final Object[] rows;
    private final long[] keys;
    private final Object results;
    private final Cancellation cancellation = Cancellation.current();

    SelectionMedian(RowCache cache, Mask mask, int count) {
        this.cache = cache;
        this.runs = MaskRun.of(mask);
        this.count = count;
        this.rows = new Object[mask.height()];
        this.keys = new long[mask.count()];
        this.results = cache.newRow();
    }

    @Override
    public Object reduce(int y) {
        cache.window(y, rows);
        for (int x = 0; x < count; x++) {
            cancellation.check();
            gather(x);
            long median = select(keys, keys.length / 2);
            if (results instanceof int[] ints) {
                ints[x] = (int) median;
            } else {
                ((long[]) results)[x] = median;
            }
        }
        return results;
    }

    private void gather(int x) {
        int next = 0;
        for (MaskRun run : runs) {
            if (rows[run.line()] instanceof int[] ints) {
                for (int cell = 0; cell < run.length(); cell++) {
                    keys[next + cell] = ints[x + run.column() + cell];
                }
            } else {
                System.arraycopy(rows[run.line()], x + run.column(), keys, next, run.length());
            }
            next += run.length();
        }
    }

    private static long select(long[] keys, int rank) {
        int from = 0;
        int to = keys.length - 1;
        for (int round = 0; from < to; round++) {
            if (round == MAX_ROUNDS) {
                Arrays.sort(keys, from, to + 1);
                break;
            }
            long pivot = keys[rank];
            int left = from;
            int right = to;
            while (left <= right) {
                while (keys[left] < pivot) {
                    left++;
                }
                while (keys[right] > pivot) {
                    right--;
                }
                if (left <= right) {
                    long swapped = keys[left];
                    keys[left++] = keys[right];
                    keys[right--] = swapped;
                }
            }
            from = right < rank ? left : from;
            to = rank < left ? right : to;
        }
        return keys[rank];
    }
}
