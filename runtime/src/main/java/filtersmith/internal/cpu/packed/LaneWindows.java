package filtersmith.internal.cpu.packed;

import filtersmith.internal.cpu.rows.Words;

/**
 * Sums every run of a width along a packed row, in constant time for each. Pixels and words line up again after a
 * period of at most four pixels, so each sum is the one a period before, plus what entered and less what left.
 */
final class LaneWindows {
    private final Lanes lanes;
    private final int pixelBytes;
    private final int width;
    private final int periodWords;
    private final LaneTaps changes;

    LaneWindows(Lanes lanes, int pixelBytes, int width) {
        this.lanes = lanes;
        this.pixelBytes = pixelBytes;
        this.width = width;
        int period = period(pixelBytes);
        this.periodWords = period * pixelBytes / Integer.BYTES;
        int[] line = new int[width + period];
        for (int pixel = 0; pixel < period; pixel++) {
            line[pixel]--;
            line[width + pixel]++;
        }
        this.changes = new LaneTaps(lanes, pixelBytes, line);
    }

    /** Returns whether this is faster than a tap for each cell. The scalar pass takes as long as five taps. */
    static boolean pays(int pixelBytes, int width) {
        return width > 2 * period(pixelBytes) + 5;
    }

    private static int period(int pixelBytes) {
        return Integer.BYTES / Math.min(Integer.BYTES, Integer.lowestOneBit(pixelBytes));
    }

    /** Puts a padded row's sums into a total of zeros. */
    void addTo(int[] total, byte[] row) {
        changes.addTo(total, row);
        for (int phase = 0; phase < lanes.phases(); phase++) {
            int from = phase * lanes.words();
            for (int word = 0; word < Math.min(periodWords, lanes.words()); word++) {
                int first = 0;
                for (int cell = 0; cell < width; cell++) {
                    int at = phase * lanes.sampleBytes() + 4 * word + cell * pixelBytes;
                    first += Words.intAt(row, at) & lanes.bits();
                }
                accumulate(first, total, from + word, from + lanes.words(), periodWords);
            }
        }
    }

    /** Replaces each change by the sum before it. A constant stride lets the JIT compiler drop the bounds checks. */
    private static void accumulate(int first, int[] changes, int from, int to, int stride) {
        int sum = first;
        if (stride == 1) {
            for (int i = from; i < to; i++) {
                int change = changes[i];
                changes[i] = sum;
                sum += change;
            }
        } else {
            for (int i = from; i < to; i += stride) {
                int change = changes[i];
                changes[i] = sum;
                sum += change;
            }
        }
    }
}
