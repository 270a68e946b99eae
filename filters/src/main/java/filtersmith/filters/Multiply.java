package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** {@code a * b * scale}, sample by sample. Integers round to nearest and saturate. */
@Filter
final class Multiply {
    private Multiply() {}

    /** Returns the filter for {@code a * b}. */
    @Factory
    static MultiplyFilter of() {
        return of(1);
    }

    /** Returns the filter with a scale. With {@code 1 / 255.0}, an 8u image is a gain from 0 to 1. */
    @Factory
    static MultiplyFilter of(double scale) {
        return MultiplyFilter.create(Checks.finite("scale", scale));
    }

    @Kernel
    static int apply(@Radius(0) IntWindow a, @Radius(0) IntWindow b, double scale) {
        if (scale == 1) {
            // A float holds every product that does not saturate, and most GPUs are slow at doubles.
            return (int) ((float) a.at(0, 0) * b.at(0, 0));
        }
        return (int) Math.rint((double) a.at(0, 0) * b.at(0, 0) * scale);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b, double scale) {
        return a.at(0, 0) * b.at(0, 0) * (float) scale;
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b, double scale) {
        return a.at(0, 0) * b.at(0, 0) * scale;
    }
}
