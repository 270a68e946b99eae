package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.Arrays;

/**
 * A rank in a rectangle of 8-bit samples at a constant cost, after Perreault and Hebert. Each column keeps a histogram
 * of its samples' upper four bits, and for each of those one of the lower four. A window's histogram gains a column and
 * loses one at each step; of the lower ones, only that which is asked for catches up.
 *
 * <p>A histogram is four longs of four counts. Each count includes the bins before it, so that no search branches.
 */
final class ColumnHistogramRank implements RowReducer {
    /** A count leaves the top bit of its sixteen free, for comparing. */
    static final int MOST_CELLS = Short.MAX_VALUE;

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

    private final RowCache cache;
    private final int width;
    private final int height;
    private final int rank;
    private final int columns;
    private final int[] results;

    /** The columns' histograms of lower bits for each value of the upper ones, and lastly those of the upper bits. */
    private final long[][] histograms;

    /** The same for the window, and the pixel that each is for. */
    private final long[] totals = new long[(BINS + 1) * WORDS];

    private final int[] totalsAreFor = new int[BINS + 1];
    private int row = Integer.MIN_VALUE;

    ColumnHistogramRank(RowCache cache, Mask mask, int rank, int count) {
        this.cache = cache;
        this.width = mask.width();
        this.height = mask.height();
        this.rank = rank;
        this.columns = count + width - 1;
        this.results = new int[count];
        this.histograms = new long[BINS + 1][columns * WORDS];
    }

    @Override
    public Object reduce(int y) {
        if (y == row + 1) {
            count((int[]) cache.row(row, 0), -1);
            count((int[]) cache.row(y, height - 1), 1);
        } else {
            Arrays.stream(histograms).forEach(each -> Arrays.fill(each, 0));
            for (int line = 0; line < height; line++) {
                count((int[]) cache.row(y, line), 1);
            }
        }
        row = y;
        Arrays.fill(totalsAreFor, -width);
        for (int x = 0; x < results.length; x++) {
            int upper = find(BINS, x, rank);
            int before = upper == 0 ? 0 : (char) (totals[BINS * WORDS + (upper - 1) / 4] >>> (16 * (upper - 1)));
            results[x] = upper * BINS + find(upper, x, rank - before);
        }
        return results;
    }

    private void count(int[] samples, long sign) {
        for (int x = 0; x < columns; x++) {
            add(histograms[BINS], x * WORDS, (samples[x] >> 4) * WORDS, sign);
            add(histograms[samples[x] >> 4], x * WORDS, (samples[x] & 15) * WORDS, sign);
        }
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
