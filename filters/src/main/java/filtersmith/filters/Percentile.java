package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;

/** The sample under a mask that has this percentage of the cells before it in ascending order. NaN sorts last. */
@Filter
final class Percentile {
    private Percentile() {}

    @Kernel
    static int apply(IntWindow in, double percent) {
        return in.percentile(percent);
    }

    @Kernel
    static float apply(FloatWindow in, double percent) {
        return in.percentile(percent);
    }

    @Kernel
    static double apply(DoubleWindow in, double percent) {
        return in.percentile(percent);
    }
}
