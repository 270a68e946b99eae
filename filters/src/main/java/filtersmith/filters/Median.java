package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;

/** The median under a mask: of an even number of cells, the upper middle one. NaN sorts last. */
@Filter
final class Median {
    private Median() {}

    @Kernel
    static int apply(IntWindow in) {
        return in.median();
    }

    @Kernel
    static float apply(FloatWindow in) {
        return in.median();
    }

    @Kernel
    static double apply(DoubleWindow in) {
        return in.median();
    }
}
