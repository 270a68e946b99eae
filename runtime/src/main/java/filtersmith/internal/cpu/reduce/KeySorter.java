package filtersmith.internal.cpu.reduce;

import filtersmith.internal.backend.Cancellation;
import java.util.Arrays;

/** Sorts the places of some keys by those keys, a digit at a time. */
final class KeySorter {
    private static final int WIDEST_DIGIT = 11;

    private final int[] starts = new int[1 << WIDEST_DIGIT];
    private final Cancellation cancellation = Cancellation.current();
    private int[] order;
    private int[] spare;

    KeySorter(int capacity) {
        this.order = new int[capacity];
        this.spare = new int[capacity];
    }

    /** Returns the places from the least key to the greatest. Only the bits in which the keys differ take time. */
    int[] sort(long[] keys, int count) {
        long least = keys[0];
        for (int i = 0; i < count; i++) {
            least = Math.min(least, keys[i]);
            order[i] = i;
        }
        long differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= keys[i] - least;
        }
        int from = Long.numberOfTrailingZeros(differences);
        int to = Long.SIZE - Long.numberOfLeadingZeros(differences);
        for (int digits = (to - from + WIDEST_DIGIT - 1) / WIDEST_DIGIT; digits > 0; digits--) {
            int width = (to - from + digits - 1) / digits;
            cancellation.check();
            sortByDigit(keys, count, least, from, (1 << width) - 1);
            from += width;
        }
        return order;
    }

    private void sortByDigit(long[] keys, int count, long least, int shift, int bits) {
        Arrays.fill(starts, 0, bits + 1, 0);
        for (int i = 0; i < count; i++) {
            starts[(int) ((keys[i] - least) >>> shift) & bits]++;
        }
        for (int digit = 0, start = 0; digit <= bits; digit++) {
            int size = starts[digit];
            starts[digit] = start;
            start += size;
        }
        int[] from = order;
        int[] to = spare;
        for (int i = 0; i < count; i++) {
            to[starts[(int) ((keys[from[i]] - least) >>> shift) & bits]++] = from[i];
        }
        order = to;
        spare = from;
    }
}
