package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The mean of the calmest of four 6x6 quadrants. */
@Filter
final class KuwaharaSmooth {
    private KuwaharaSmooth() {}

    @Kernel
    static float apply(@Radius(5) FloatWindow in) {
        float best = Float.MAX_VALUE;
        float result = 0;
        for (int q = 0; q < 4; q++) {
            int left = (q & 1) * 5 - 5;
            int top = (q >> 1) * 5 - 5;
            float sum = 0;
            float squares = 0;
            for (int dy = 0; dy <= 5; dy++) {
                for (int dx = 0; dx <= 5; dx++) {
                    float v = in.at(left + dx, top + dy);
                    sum += v;
                    squares += v * v;
                }
            }
            float spread = squares - sum * sum / 36;
            if (spread < best) {
                best = spread;
                result = sum / 36;
            }
        }
        return result;
    }
}
