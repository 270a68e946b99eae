package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The mean, over opposite pairs of 9x9 neighbours, of whichever is nearer to the pixel's value. */
@Filter
final class NearerNeighbour {
    private NearerNeighbour() {}

    @Kernel
    static float apply(@Radius(4) FloatWindow in) {
        float centre = in.at(0, 0);
        float sum = 0;
        for (int dy = -4; dy <= 4; dy++) {
            for (int dx = -4; dx <= 4; dx++) {
                float a = in.at(dx, dy);
                float b = in.at(-dx, -dy);
                sum += Math.abs(a - centre) < Math.abs(b - centre) ? a : b;
            }
        }
        return sum / 81;
    }
}
