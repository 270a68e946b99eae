package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;

/**
 * The greatest sample under a mask, which is not flipped: anchor (0, 0) reads right and down. NaN is skipped unless
 * nothing else is there.
 */
@Filter
final class Dilate {
    private Dilate() {}

    /** Returns the filter for any mask. */
    @Factory
    static DilateFilter of(Mask mask) {
        return DilateFilter.create(mask);
    }

    /** Returns the filter for a full 3x3 mask. */
    @Factory
    static DilateFilter of3x3() {
        return of(Mask.square(3));
    }

    @Kernel
    static int apply(IntWindow in) {
        return in.max();
    }

    @Kernel
    static float apply(FloatWindow in) {
        return in.max();
    }

    @Kernel
    static double apply(DoubleWindow in) {
        return in.max();
    }
}
