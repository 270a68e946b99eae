package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;

/** The greatest sample under a mask minus the least, in one pass: a dilation minus an erosion. */
@Filter
final class MorphologicalGradient {
    private MorphologicalGradient() {}

    @Kernel
    static int apply(IntWindow in) {
        return in.max() - in.min();
    }

    @Kernel
    static float apply(FloatWindow in) {
        return in.max() - in.min();
    }

    @Kernel
    static double apply(DoubleWindow in) {
        return in.max() - in.min();
    }
}
