package filtersmith.schedules;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

@Filter
final class PlainBlur5x5 {
    private static final int[] BINOMIAL = {1, 4, 6, 4, 1};

    private PlainBlur5x5() {}

    @Kernel
    static int apply(@Radius(2) IntWindow in) {
        int sum = 0;
        for (int dy = -2; dy <= 2; dy++) {
            for (int dx = -2; dx <= 2; dx++) {
                sum += BINOMIAL[dy + 2] * BINOMIAL[dx + 2] * in.at(dx, dy);
            }
        }
        return sum / 256;
    }

    @Kernel
    static double apply(@Radius(2) DoubleWindow in) {
        double sum = 0;
        for (int dy = -2; dy <= 2; dy++) {
            for (int dx = -2; dx <= 2; dx++) {
                sum += BINOMIAL[dy + 2] * BINOMIAL[dx + 2] * in.at(dx, dy);
            }
        }
        return sum / 256;
    }
}
