package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The lesser of two samples, as {@link Math#min} gives it: NaN if either is NaN. */
@Filter
final class Minimum {
    private Minimum() {}

    @Kernel
    static int apply(@Radius(0) IntWindow a, @Radius(0) IntWindow b) {
        return Math.min(a.at(0, 0), b.at(0, 0));
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b) {
        return Math.min(a.at(0, 0), b.at(0, 0));
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b) {
        return Math.min(a.at(0, 0), b.at(0, 0));
    }
}
