package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Adds how far the pixel stands out from each of 41x41 neighbours, up to a limit. */
@Filter
final class LocalContrast {
    private LocalContrast() {}

    @Kernel
    static float apply(@Radius(20) IntWindow in, int limit) {
        int centre = in.at(0, 0);
        int sum = 0;
        for (int dy = -20; dy <= 20; dy++) {
            for (int dx = -20; dx <= 20; dx++) {
                sum += Math.max(-limit, Math.min(limit, centre - in.at(dx, dy)));
            }
        }
        return centre + sum / 1681f;
    }
}
