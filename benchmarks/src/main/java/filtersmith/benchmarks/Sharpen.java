package filtersmith.benchmarks;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Stands for a user's own kernel of radius 1. */
@Filter
final class Sharpen {
    private Sharpen() {}

    @Kernel
    static float apply(@Radius(1) FloatWindow in, float amount) {
        float around = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1);
        return in.at(0, 0) + amount * (4 * in.at(0, 0) - around);
    }
}
