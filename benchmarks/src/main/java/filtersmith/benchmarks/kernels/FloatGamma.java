package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** A gamma curve on floating samples, in single precision. */
@Filter
final class FloatGamma {
    private FloatGamma() {}

    @Kernel
    static float apply(@Radius(0) FloatWindow in, float gamma) {
        return FloatMath.pow(in.at(0, 0), gamma);
    }
}
