package filtersmith.schedules;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

@Filter
final class PlainMax3x3 {
    private PlainMax3x3() {}

    @Kernel
    static int apply(@Radius(1) IntWindow in) {
        return in.max();
    }

    /** Unlike the reduction, this passes NaN on. */
    @Kernel
    static double apply(@Radius(1) DoubleWindow in) {
        double most = in.at(0, 0);
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                most = Math.max(most, in.at(dx, dy));
            }
        }
        return most;
    }
}
