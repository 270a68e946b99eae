package filtersmith.schedules;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

@Filter
final class PlainBlur3x3 {
    private PlainBlur3x3() {}

    @Kernel
    static int apply(@Radius(1) IntWindow in) {
        int sum = 0;
        for (int dy = -1; dy <= 1; dy++) {
            sum += (2 - Math.abs(dy)) * (in.at(-1, dy) + 2 * in.at(0, dy) + in.at(1, dy));
        }
        return sum / 16;
    }

    @Kernel
    static double apply(@Radius(1) DoubleWindow in) {
        double sum = 0;
        for (int dy = -1; dy <= 1; dy++) {
            sum += (2 - Math.abs(dy)) * (in.at(-1, dy) + 2 * in.at(0, dy) + in.at(1, dy));
        }
        return sum / 16;
    }
}
