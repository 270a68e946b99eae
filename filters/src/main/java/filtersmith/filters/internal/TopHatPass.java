package filtersmith.filters.internal;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The second pass of a top-hat, which dilates and subtracts at once. */
@Filter
final class TopHatPass {
    private TopHatPass() {}

    @Kernel
    static int apply(@Radius(0) IntWindow in, IntWindow eroded) {
        return in.at(0, 0) - eroded.max();
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in, FloatWindow eroded) {
        return in.at(0, 0) - eroded.max();
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow in, DoubleWindow eroded) {
        return in.at(0, 0) - eroded.max();
    }
}
