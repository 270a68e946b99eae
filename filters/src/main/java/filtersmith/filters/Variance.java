package filtersmith.filters;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.PixelType;

/** The population variance under a mask, as 32f. */
@Filter
@Output(type = PixelType.F32)
final class Variance {
    private Variance() {}

    @Kernel
    static float apply(FloatWindow in) {
        return in.variance();
    }
}
