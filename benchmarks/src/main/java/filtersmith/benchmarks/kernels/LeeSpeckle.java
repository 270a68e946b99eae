package filtersmith.benchmarks.kernels;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Lee's speckle filter, with the variance of 11x11 samples taken in a second pass. */
@Filter
final class LeeSpeckle {
    private LeeSpeckle() {}

    @Kernel
    static double apply(@Radius(5) DoubleWindow in, double noise) {
        double mean = 0;
        for (int dy = -5; dy <= 5; dy++) {
            for (int dx = -5; dx <= 5; dx++) {
                mean += in.at(dx, dy);
            }
        }
        mean /= 121;
        double variance = 0;
        for (int dy = -5; dy <= 5; dy++) {
            for (int dx = -5; dx <= 5; dx++) {
                variance += (in.at(dx, dy) - mean) * (in.at(dx, dy) - mean);
            }
        }
        variance /= 121;
        return mean + variance / (variance + noise) * (in.at(0, 0) - mean);
    }
}
