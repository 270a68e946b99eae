package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import java.util.stream.IntStream;

/** Sums integers under a large mask that is no rectangle; see outlines.cuh. */
public record OutlinePass() implements RunShape.Method {
    public static final int THREADS = 128;
    public static final int ROWS = 32;
    public static final int STROKE_INTS = 3;

    // Instructions for a sample.
    private static final double READ = 14;
    private static final double OVERHEAD = 50;

    /** Returns the dx, the dy and the length of each vertical run of cells that are on. */
    public static int[] strokes(Mask mask) {
        IntStream.Builder strokes = IntStream.builder();
        for (int dx = -mask.anchorX(); dx < mask.width() - mask.anchorX(); dx++) {
            int length = 0;
            for (int dy = -mask.anchorY(); dy <= mask.height() - mask.anchorY(); dy++) {
                if (mask.isOn(dx, dy)) {
                    length++;
                } else if (length > 0) {
                    strokes.add(dx).add(dy - length).add(length);
                    length = 0;
                }
            }
        }
        return strokes.build().toArray();
    }

    @Override
    public double cost(Mask mask) {
        return OVERHEAD + READ * readsOfEachSample(mask);
    }

    @Override
    public double readsOfEachSample(Mask mask) {
        return 2.0 * strokes(mask).length / STROKE_INTS + (double) mask.count() / ROWS;
    }
}
