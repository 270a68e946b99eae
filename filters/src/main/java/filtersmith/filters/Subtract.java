package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** {@code a - b}, sample by sample. Integers saturate, so an unsigned result stops at 0. */
@Filter
final class Subtract {
    private Subtract() {}

    @Kernel
    static int apply(@Radius(0) IntWindow a, @Radius(0) IntWindow b) {
        return a.at(0, 0) - b.at(0, 0);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b) {
        return a.at(0, 0) - b.at(0, 0);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b) {
        return a.at(0, 0) - b.at(0, 0);
    }
}
