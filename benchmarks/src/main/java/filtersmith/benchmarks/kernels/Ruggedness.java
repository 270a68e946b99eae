package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;

/** The mean absolute difference between a pixel and the cells of any mask. */
@Filter
final class Ruggedness {
    private Ruggedness() {}

    @Kernel
    static float apply(FloatWindow in) {
        float sum = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    sum += Math.abs(in.at(dx, dy) - in.at(0, 0));
                }
            }
        }
        return sum / in.count();
    }
}
