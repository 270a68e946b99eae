package filtersmith.internal.cpu.packed;

import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One line of integer weights, which it applies along packed rows. */
final class LaneTaps {
    private final Lanes lanes;

    /**
     * For each phase: where its sums start, and the byte under each weight that is not zero. They are tables because
     * JDK 17 does not vectorise a loop whose index adds up two variables.
     */
    private final int[] starts;

    private final int[][] offsets;

    private final int[] weights;

    /** Takes a weight for each pixel of the window, from the left. */
    LaneTaps(Lanes lanes, int pixelBytes, int[] line) {
        this.lanes = lanes;
        int[] columns = IntStream.range(0, line.length)
                .filter(column -> line[column] != 0)
                .toArray();
        this.starts = new int[lanes.phases()];
        this.offsets = new int[lanes.phases()][];
        for (int phase = 0; phase < starts.length; phase++) {
            int first = phase * lanes.sampleBytes();
            starts[phase] = phase * lanes.words();
            offsets[phase] = Arrays.stream(columns)
                    .map(column -> first + column * pixelBytes)
                    .toArray();
        }
        this.weights = Arrays.stream(columns).map(column -> line[column]).toArray();
    }

    /** Adds a padded row's weighted sums to a total. */
    void addTo(int[] total, byte[] row) {
        Outlined.run(() -> addPhases(total, row));
    }

    private void addPhases(int[] total, byte[] row) {
        int bits = lanes.bits();
        int words = lanes.words();
        int[] by = weights;
        for (int phase = 0; phase < lanes.phases(); phase++) {
            int[] at = offsets[phase];
            int from = starts[phase];
            int tap = 0;
            for (; tap + 3 <= at.length && tap + 4 != at.length; tap += 3) {
                add(
                        row,
                        at[tap],
                        by[tap],
                        at[tap + 1],
                        by[tap + 1],
                        at[tap + 2],
                        by[tap + 2],
                        bits,
                        total,
                        from,
                        words);
            }
            for (; tap + 2 <= at.length; tap += 2) {
                add(row, at[tap], by[tap], at[tap + 1], by[tap + 1], bits, total, from, words);
            }
            if (tap < at.length) {
                add(row, at[tap], by[tap], at[tap], 0, bits, total, from, words);
            }
        }
    }

    private static void add(byte[] row, int a, int u, int b, int v, int bits, int[] total, int from, int words) {
        for (int i = 0; i < words; i++) {
            total[from + i] += (Words.intAt(row, a + 4 * i) & bits) * u + (Words.intAt(row, b + 4 * i) & bits) * v;
        }
    }

    private static void add(
            byte[] row, int a, int u, int b, int v, int c, int w, int bits, int[] total, int from, int words) {
        for (int i = 0; i < words; i++) {
            total[from + i] += (Words.intAt(row, a + 4 * i) & bits) * u
                    + (Words.intAt(row, b + 4 * i) & bits) * v
                    + (Words.intAt(row, c + 4 * i) & bits) * w;
        }
    }
}
