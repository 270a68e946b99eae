package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Sorts 5x5 samples by insertion, and averages the middle fifteen. */
@Filter
final class TrimmedMean {
    private TrimmedMean() {}

    @Kernel
    static float apply(@Radius(2) IntWindow in) {
        int[] sorted = new int[25];
        int count = 0;
        for (int dy = -2; dy <= 2; dy++) {
            for (int dx = -2; dx <= 2; dx++) {
                int v = in.at(dx, dy);
                int i = count++;
                while (i > 0 && sorted[i - 1] > v) {
                    sorted[i] = sorted[i - 1];
                    i--;
                }
                sorted[i] = v;
            }
        }
        int sum = 0;
        for (int i = 5; i < 20; i++) {
            sum += sorted[i];
        }
        return sum / 15f;
    }
}
