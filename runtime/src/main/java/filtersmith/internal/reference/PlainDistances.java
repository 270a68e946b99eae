package filtersmith.internal.reference;

import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.DistanceTransform;
import java.util.Arrays;

/** The distance transform by search: first along each column, and then outwards along each row. */
final class PlainDistances {
    private static final int NO_ZERO = Integer.MAX_VALUE;

    private PlainDistances() {}

    static void compute(View input, View output) {
        int width = input.width();
        int[] gaps = gapsInColumns(input);
        boolean hasZero = Arrays.stream(gaps, 0, width).anyMatch(gap -> gap != NO_ZERO);
        Cancellation cancellation = Cancellation.current();
        for (int y = 0; y < input.height(); y++) {
            for (int x = 0; x < width; x++) {
                cancellation.check();
                float distance = hasZero
                        ? DistanceTransform.distance(leastSquare(gaps, y * width, width, x))
                        : Float.POSITIVE_INFINITY;
                PlainObjects.write(output, x, y, distance);
            }
        }
    }

    /** Returns for each pixel how many rows away the nearest zero of its column is. */
    private static int[] gapsInColumns(View input) {
        int width = input.width();
        int[] gaps = new int[width * input.height()];
        for (int i = 0; i < gaps.length; i++) {
            boolean isZero = PlainObjects.read(input, i % width, i / width) == 0;
            gaps[i] = isZero ? 0 : i < width ? NO_ZERO : oneFurther(gaps[i - width]);
        }
        for (int i = gaps.length - width - 1; i >= 0; i--) {
            gaps[i] = Math.min(gaps[i], oneFurther(gaps[i + width]));
        }
        return gaps;
    }

    private static int oneFurther(int gap) {
        return gap == NO_ZERO ? NO_ZERO : gap + 1;
    }

    private static long leastSquare(int[] gaps, int rowStart, int width, int x) {
        long least = Long.MAX_VALUE;
        for (int dx = 0; dx < width && (long) dx * dx < least; dx++) {
            long gap = Math.min(
                    x - dx >= 0 ? gaps[rowStart + x - dx] : NO_ZERO,
                    x + dx < width ? gaps[rowStart + x + dx] : NO_ZERO);
            if (gap != NO_ZERO) {
                least = Math.min(least, (long) dx * dx + gap * gap);
            }
        }
        return least;
    }
}
