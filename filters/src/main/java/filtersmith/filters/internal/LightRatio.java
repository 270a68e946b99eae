package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The light that was seen over the light that is expected. Neither can be negative, and 0 expected gives 0. */
@Filter(types = {F32, F64})
final class LightRatio {
    private LightRatio() {}

    @Kernel
    static float apply(@Radius(0) FloatWindow seen, @Radius(0) FloatWindow expected) {
        return expected.at(0, 0) < Float.MIN_NORMAL ? 0 : Math.max(seen.at(0, 0), 0) / expected.at(0, 0);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow seen, @Radius(0) DoubleWindow expected) {
        return expected.at(0, 0) < Float.MIN_NORMAL ? 0 : Math.max(seen.at(0, 0), 0) / expected.at(0, 0);
    }
}
