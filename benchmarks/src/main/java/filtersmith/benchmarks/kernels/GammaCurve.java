package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** A point operation that calls {@code Math.pow} for each sample. */
@Filter
final class GammaCurve {
    private GammaCurve() {}

    @Kernel
    static float apply(@Radius(0) FloatWindow in, float gamma) {
        return 255 * (float) Math.pow(in.at(0, 0) / 255f, gamma);
    }
}
