package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** Enlarges with Lanczos' window of three lobes. */
@Filter
final class LanczosZoom {
    private LanczosZoom() {}

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, float step) {
        float u = (x + 0.5f) * step - 0.5f;
        float v = (y + 0.5f) * step - 0.5f;
        int left = (int) Math.floor(u) - 2;
        int top = (int) Math.floor(v) - 2;
        float[] across = new float[6];
        for (int i = 0; i < 6; i++) {
            across[i] = lanczos(u - (left + i));
        }
        float sum = 0;
        float total = 0;
        for (int j = 0; j < 6; j++) {
            float down = lanczos(v - (top + j));
            for (int i = 0; i < 6; i++) {
                sum += across[i] * down * in.at(left + i, top + j);
                total += across[i] * down;
            }
        }
        return sum / total;
    }

    static float lanczos(float offset) {
        float t = (float) Math.PI * offset;
        return Math.abs(t) < 1e-4f ? 1 : 3 * (float) Math.sin(t) * (float) Math.sin(t / 3) / (t * t);
    }
}
