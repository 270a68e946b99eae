package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The disparity, of 32, at which two 5x5 blocks of a stereo pair differ least. */
@Filter
final class BlockMatch {
    private BlockMatch() {}

    @Kernel
    static int apply(@Radius(2) IntWindow left, @Radius(x = 33, y = 2) IntWindow right) {
        int best = Integer.MAX_VALUE;
        int found = 0;
        for (int disparity = 0; disparity < 32; disparity++) {
            int cost = 0;
            for (int dy = -2; dy <= 2; dy++) {
                for (int dx = -2; dx <= 2; dx++) {
                    cost += Math.abs(left.at(dx, dy) - right.at(dx - disparity, dy));
                }
            }
            if (cost < best) {
                best = cost;
                found = disparity;
            }
        }
        return found;
    }
}
