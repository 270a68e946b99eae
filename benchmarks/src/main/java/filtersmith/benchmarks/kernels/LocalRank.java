package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** How many of the 15x15 neighbours are darker than the pixel. */
@Filter
final class LocalRank {
    private LocalRank() {}

    @Kernel
    static int apply(@Radius(7) IntWindow in) {
        int below = 0;
        for (int dy = -7; dy <= 7; dy++) {
            for (int dx = -7; dx <= 7; dx++) {
                if (in.at(dx, dy) < in.at(0, 0)) {
                    below++;
                }
            }
        }
        return below;
    }
}
