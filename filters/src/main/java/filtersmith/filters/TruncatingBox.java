package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mean;

/**
 * {@link BoxFilter} as NPP computes it, for programs that must match it. On integer pixels the quotient is truncated,
 * which darkens an image by about half a step. A floating sum may overflow.
 */
@Filter
@Mean
final class TruncatingBox {
    private TruncatingBox() {}

    @Kernel
    static long apply(IntWindow in) {
        return in.sum() / in.count();
    }

    @Kernel
    static float apply(FloatWindow in) {
        return in.sum() / in.count();
    }

    @Kernel
    static double apply(DoubleWindow in) {
        return in.sum() / in.count();
    }
}
