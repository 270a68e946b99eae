package filtersmith.filters.internal;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The second pass of a black-hat, which erodes and subtracts at once. */
@Filter
final class BlackHatPass {
    private BlackHatPass() {}

    @Kernel
    static int apply(@Radius(0) IntWindow in, IntWindow dilated) {
        return dilated.min() - in.at(0, 0);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in, FloatWindow dilated) {
        return dilated.min() - in.at(0, 0);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow in, DoubleWindow dilated) {
        return dilated.min() - in.at(0, 0);
    }
}
