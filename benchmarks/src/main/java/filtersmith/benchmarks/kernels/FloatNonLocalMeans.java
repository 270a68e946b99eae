package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** {@link NonLocalMeans} with its weights in single precision. */
@Filter
final class FloatNonLocalMeans {
    private FloatNonLocalMeans() {}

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
                float weight = FloatMath.exp(-distance * scale);
                sum += weight * in.at(dx, dy);
                total += weight;
            }
        }
        return sum / total;
    }
}
