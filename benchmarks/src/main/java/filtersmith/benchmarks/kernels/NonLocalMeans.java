package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** A mean over 11x11 pixels, weighted by how alike their 3x3 patches are. */
@Filter
final class NonLocalMeans {
    private NonLocalMeans() {}

    @Kernel
    static float apply(@Radius(6) FloatWindow in, float scale) {
        float sum = 0;
        float total = 0;
        for (int dy = -5; dy <= 5; dy++) {
            for (int dx = -5; dx <= 5; dx++) {
                float distance = 0;
                for (int j = -1; j <= 1; j++) {
                    for (int i = -1; i <= 1; i++) {
                        float d = in.at(i, j) - in.at(dx + i, dy + j);
                        distance += d * d;
                    }
                }
                float weight = (float) Math.exp(-distance * scale);
                sum += weight * in.at(dx, dy);
                total += weight;
            }
        }
        return sum / total;
    }
}
