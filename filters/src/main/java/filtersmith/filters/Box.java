package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntMath;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mean;

/**
 * The mean under a mask. Integer pixels are summed exactly and round to nearest. With a rectangle, the cost of a pixel
 * does not grow with its size. Anchor (0, 0) reads right and down.
 */
@Filter
@Mean
final class Box {
    private Box() {}

    @Kernel
    static long apply(IntWindow in) {
        return IntMath.roundDiv(in.sum(), in.count());
    }

    @Kernel
    static float apply(FloatWindow in) {
        return in.mean();
    }

    @Kernel
    static double apply(DoubleWindow in) {
        return in.mean();
    }
}
