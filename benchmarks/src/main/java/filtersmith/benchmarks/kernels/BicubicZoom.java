package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** Enlarges with the Catmull-Rom cubic. */
@Filter
final class BicubicZoom {
    private BicubicZoom() {}

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, float step) {
        float u = (x + 0.5f) * step - 0.5f;
        float v = (y + 0.5f) * step - 0.5f;
        int left = (int) Math.floor(u);
        int top = (int) Math.floor(v);
        float sum = 0;
        for (int j = -1; j <= 2; j++) {
            for (int i = -1; i <= 2; i++) {
                sum += cubic(u - (left + i)) * cubic(v - (top + j)) * in.at(left + i, top + j);
            }
        }
        return sum;
    }

    static float cubic(float offset) {
        float t = Math.abs(offset);
        return t < 1 ? (1.5f * t - 2.5f) * t * t + 1 : ((-0.5f * t + 2.5f) * t - 4) * t + 2;
    }
}
