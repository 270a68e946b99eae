package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** An affine warp with bilinear interpolation. */
@Filter
final class BilinearWarp {
    private BilinearWarp() {}

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, float a, float b, float c, float d, float e, float f) {
        float u = a * x + b * y + c;
        float v = d * x + e * y + f;
        int left = (int) Math.floor(u);
        int top = (int) Math.floor(v);
        float s = u - left;
        float t = v - top;
        float above = in.at(left, top) + s * (in.at(left + 1, top) - in.at(left, top));
        float below = in.at(left, top + 1) + s * (in.at(left + 1, top + 1) - in.at(left, top + 1));
        return above + t * (below - above);
    }
}
