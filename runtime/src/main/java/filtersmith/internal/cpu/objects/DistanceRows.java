package filtersmith.internal.cpu.objects;

import filtersmith.internal.backend.View;
import filtersmith.internal.cpu.threads.RowBands;
import filtersmith.internal.graph.DistanceTransform;
import java.util.Arrays;

/**
 * The exact Euclidean distance transform, on a walk down some rows. Each column offers a run of set pixels a parabola:
 * the squared distance to that column's nearest clear pixel. Their lower envelope is found in integers, with no
 * division, as by Maurer, Qi and Raghavan. Nothing beyond the clear pixels at a run's ends can be nearer than those.
 */
public final class DistanceRows {
    private final Bitmap bitmap;
    private final ColumnGaps gaps;
    private final OutputRow output;
    private final float[] distances;

    /** The envelope's parabolas, from left to right. */
    private final int[] columns;

    private final long[] heights;

    private DistanceRows(Bitmap bitmap, int top, View output) {
        this.bitmap = bitmap;
        this.gaps = new ColumnGaps(bitmap, top);
        this.output = new OutputRow(output);
        this.distances = new float[bitmap.width];
        this.columns = new int[bitmap.width];
        this.heights = new long[bitmap.width];
    }

    public static void write(View input, View output, int threads) {
        RowBands bands = RowBands.of(input, threads);
        Bitmap bitmap = Bitmap.ofNonZero(input, bands);
        bands.walk(top -> new DistanceRows(bitmap, top, output)::write);
    }

    private void write(int y) {
        gaps.moveTo(y);
        Arrays.fill(distances, 0);
        for (int start = bitmap.nextSet(y, 0), end; start < bitmap.width; start = bitmap.nextSet(y, end)) {
            end = bitmap.nextClear(y, start);
            if (end - start <= 2 && start > 0 && end < bitmap.width) {
                distances[start] = 1;
                distances[end - 1] = 1;
            } else {
                measure(start, end, envelope(start, end, y));
            }
        }
        output.store(distances, y);
    }

    /** Returns how many parabolas it has. */
    private int envelope(int start, int end, int y) {
        int size = start > 0 ? push(0, start - 1, 0) : 0;
        for (int x = start; x < end; x++) {
            long gap = gaps.at(x, y);
            if (gap < ColumnGaps.NONE) {
                size = push(size, x, gap * gap);
            }
        }
        return end < bitmap.width ? push(size, end, 0) : size;
    }

    private int push(int size, int column, long height) {
        int kept = size;
        while (kept >= 2) {
            long before = (long) columns[kept - 1] - columns[kept - 2];
            long after = (long) column - columns[kept - 1];
            // Testing the excess first keeps the products below width * height^2.
            long excess = heights[kept - 1] - before * after;
            if (excess <= 0 || (before + after) * excess <= after * heights[kept - 2] + before * height) {
                break;
            }
            kept--;
        }
        columns[kept] = column;
        heights[kept] = height;
        return kept + 1;
    }

    private void measure(int start, int end, int size) {
        if (size == 0) {
            Arrays.fill(distances, start, end, Float.POSITIVE_INFINITY);
            return;
        }
        for (int x = start, lowest = 0; x < end; x++) {
            long squared = squared(lowest, x);
            for (long next; lowest + 1 < size && (next = squared(lowest + 1, x)) <= squared; lowest++) {
                squared = next;
            }
            distances[x] = DistanceTransform.distance(squared);
        }
    }

    private long squared(int parabola, int x) {
        long across = (long) x - columns[parabola];
        return across * across + heights[parabola];
    }
}
