package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/**
 * {@code a * scale / b}, sample by sample. Integers round to nearest and saturate, also where {@code b} is 0; 0 / 0 is
 * 0. Floating pixels give an infinity or NaN there.
 */
@Filter
final class Divide {
    private Divide() {}

    /** Returns the filter for {@code a / b}. */
    @Factory
    static DivideFilter of() {
        return of(1);
    }

    /** Returns the filter with a scale. With 255, equal 8u samples give white. */
    @Factory
    static DivideFilter of(double scale) {
        return DivideFilter.create(Checks.finite("scale", scale));
    }

    @Kernel
    static int apply(@Radius(0) IntWindow a, @Radius(0) IntWindow b, double scale) {
        if (scale == 1) {
            // A quotient of 16-bit numbers is never so near a tie that a float rounds it the other way.
            return (int) Math.rint((float) a.at(0, 0) / b.at(0, 0));
        }
        return (int) Math.rint(a.at(0, 0) * scale / b.at(0, 0));
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b, double scale) {
        return a.at(0, 0) * (float) scale / b.at(0, 0);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b, double scale) {
        return a.at(0, 0) * scale / b.at(0, 0);
    }
}
