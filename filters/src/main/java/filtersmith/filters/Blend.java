package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/**
 * {@code a * weightA + b * weightB + offset}, in floats, or in doubles on 64f pixels. An image whose weight is 0 has no
 * effect, even where it is NaN.
 */
@Filter
final class Blend {
    private Blend() {}

    /** Returns the cross-fade that gives {@code a} at 0 and {@code b} at 1. */
    @Factory
    static BlendFilter of(double fraction) {
        return of(1 - Checks.finite("fraction", fraction), fraction, 0);
    }

    /** Returns the filter with any weights. */
    @Factory
    static BlendFilter of(double weightA, double weightB, double offset) {
        return BlendFilter.create(
                Checks.finite("weightA", weightA), Checks.finite("weightB", weightB), Checks.finite("offset", offset));
    }

    @Kernel
    static float apply(
            @Radius(0) FloatWindow a, @Radius(0) FloatWindow b, double weightA, double weightB, double offset) {
        float first = (float) weightA == 0 ? 0 : a.at(0, 0);
        float second = (float) weightB == 0 ? 0 : b.at(0, 0);
        return Math.fma(first, (float) weightA, Math.fma(second, (float) weightB, (float) offset));
    }

    @Kernel
    static double apply(
            @Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b, double weightA, double weightB, double offset) {
        double first = weightA == 0 ? 0 : a.at(0, 0);
        double second = weightB == 0 ? 0 : b.at(0, 0);
        return Math.fma(first, weightA, Math.fma(second, weightB, offset));
    }
}
