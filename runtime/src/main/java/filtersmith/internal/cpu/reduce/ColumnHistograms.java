package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import java.util.Arrays;

/**
 * Finds a rank in a sliding rectangle of bytes at a constant cost, after Perreault and Hebert. Each column keeps a histogram
 * of its samples' upper four bits, and for each of those one of the lower four. A window's histogram gains a column and
 * loses one at each step; of the lower ones, only that which is asked for catches up.
 *
 * <p>A histogram is four longs of four counts. Each count includes the bins before it, so that no search branches.
 */
final class ColumnHistograms {
    /** A count leaves the top bit of its sixteen free, for comparing. */
    private static final int MOST_CELLS = Short.MAX_VALUE;

    /** Leaves room for a tile's coordinates in a short, too. */
    private static final int LONGEST_SIDE = 1 << 14;

    private static final int BINS = 16;
    private static final int WORDS = 4;
    private static final long ONES = 0x0001_0001_0001_0001L;
    private static final long TOPS = ONES << 15;

    /** The histogram of one sample in each bin. */
    private static final long[] SINGLES = new long[BINS * WORDS];

    static {
        for (int bin = 0; bin < BINS; bin++) {
            for (int counted = bin; counted < BINS; counted++) {
                SINGLES[bin * WORDS + counted / 4] |= 1L << (16 * counted);
            }
        }
    }

    private final int width;
    private final int columns;

    /** The columns' histograms of lower bits for each value of the upper ones, and lastly those of the upper bits. */
    private final long[][] histograms;

    /** The same for the window, and the pixel that each is for. */
    private final long[] totals = new long[(BINS + 1) * WORDS];

    private final int[] totalsAreFor = new int[BINS + 1];
    private int rankInValue;

    ColumnHistograms(int width, int columns) {
        this.width = width;
        this.columns = columns;
        this.histograms = new long[BINS + 1][columns * WORDS];
    }

    static boolean suit(Mask mask) {
        return mask.count() == mask.width() * mask.height()
                && mask.count() <= MOST_CELLS
                && Math.max(mask.width(), mask.height()) <= LONGEST_SIDE;
    }

    void clear() {
        Arrays.stream(histograms).forEach(each -> Arrays.fill(each, 0));
    }

    /** Adds a row of samples for a sign of 1, and removes it for -1. */
    void count(int[] samples, int first, long sign) {
        for (int x = 0; x < columns; x++) {
            int sample = samples[first + x];
            add(histograms[BINS], x * WORDS, (sample >> 4) * WORDS, sign);
            add(histograms[sample >> 4], x * WORDS, (sample & 15) * WORDS, sign);
        }
        Arrays.fill(totalsAreFor, -width);
    }

    /** Returns the value with this rank in the window that starts at a column. Columns come from left to right. */
    int value(int x, int rank) {
        int upper = find(BINS, x, rank);
        int rest = rank - countBefore(BINS, upper);
        int lower = find(upper, x, rest);
        rankInValue = rest - countBefore(upper, lower);
        return upper * BINS + lower;
    }

    /** Returns which of the window's samples of the last value that was. */
    int rankInValue() {
        return rankInValue;
    }

    private int countBefore(int which, int bin) {
        int last = (bin - 1) & (BINS - 1);
        return (char) (totals[which * WORDS + (last >> 2)] >>> (16 * last)) & (-bin >> 31);
    }

    private static void add(long[] histogram, int at, int single, long sign) {
        histogram[at] += sign * SINGLES[single];
        histogram[at + 1] += sign * SINGLES[single + 1];
        histogram[at + 2] += sign * SINGLES[single + 2];
        histogram[at + 3] += sign * SINGLES[single + 3];
    }

    /** Brings one of the window's histograms to a pixel, and returns the bin of the sample with this rank in it. */
    private int find(int which, int x, int wanted) {
        long[] each = histograms[which];
        int at = which * WORDS;
        long a = 0;
        long b = 0;
        long c = 0;
        long d = 0;
        if (2 * (x - totalsAreFor[which]) > width) {
            for (int next = x * WORDS; next < (x + width) * WORDS; next += WORDS) {
                a += each[next];
                b += each[next + 1];
                c += each[next + 2];
                d += each[next + 3];
            }
        } else {
            a = totals[at];
            b = totals[at + 1];
            c = totals[at + 2];
            d = totals[at + 3];
            int old = totalsAreFor[which] * WORDS;
            do {
                int next = old + width * WORDS;
                a += each[next] - each[old];
                b += each[next + 1] - each[old + 1];
                c += each[next + 2] - each[old + 2];
                d += each[next + 3] - each[old + 3];
                old += WORDS;
            } while (old != x * WORDS);
        }
        totals[at] = a;
        totals[at + 1] = b;
        totals[at + 2] = c;
        totals[at + 3] = d;
        totalsAreFor[which] = x;
        long limit = wanted * ONES | TOPS;
        return Long.bitCount((limit - a) & TOPS)
                + Long.bitCount((limit - b) & TOPS)
                + Long.bitCount((limit - c) & TOPS)
                + Long.bitCount((limit - d) & TOPS);
    }
}
