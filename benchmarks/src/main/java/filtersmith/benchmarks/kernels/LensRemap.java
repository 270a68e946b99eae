package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Radius;

/** Reads bilinearly where two maps point. */
@Filter
final class LensRemap {
    private LensRemap() {}

    @Kernel
    static float apply(
            FloatSampler in,
            @Radius(0) @Input(type = PixelType.F32, layout = Layout.C1) FloatWindow columns,
            @Radius(0) @Input(type = PixelType.F32, layout = Layout.C1) FloatWindow rows) {
        return bilinear(in, columns.at(0, 0), rows.at(0, 0));
    }

    static float bilinear(FloatSampler in, float u, float v) {
        int left = (int) Math.floor(u);
        int top = (int) Math.floor(v);
        float s = u - left;
        float t = v - top;
        float above = in.at(left, top) + s * (in.at(left + 1, top) - in.at(left, top));
        float below = in.at(left, top + 1) + s * (in.at(left + 1, top + 1) - in.at(left, top + 1));
        return above + t * (below - above);
    }
}
