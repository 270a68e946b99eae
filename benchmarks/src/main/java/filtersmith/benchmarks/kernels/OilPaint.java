package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The mean colour of the commonest of twenty brightnesses among 7x7 pixels. */
@Filter
final class OilPaint {
    private OilPaint() {}

    @Kernel
    static int apply(@Radius(3) IntWindow in) {
        int[] counts = new int[20];
        int[] sums = new int[20];
        for (int dy = -3; dy <= 3; dy++) {
            for (int dx = -3; dx <= 3; dx++) {
                int level = (in.at(dx, dy, 0) + in.at(dx, dy, 1) + in.at(dx, dy, 2)) * 20 / 766;
                counts[level]++;
                sums[level] += in.at(dx, dy);
            }
        }
        int best = 0;
        for (int level = 1; level < 20; level++) {
            if (counts[level] > counts[best]) {
                best = level;
            }
        }
        return sums[best] / counts[best];
    }
}
