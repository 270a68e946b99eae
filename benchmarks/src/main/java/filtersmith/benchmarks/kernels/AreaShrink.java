package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** Shrinks by a whole factor, to the mean of each block. */
@Filter
final class AreaShrink {
    private AreaShrink() {}

    @Kernel
    static float apply(IntSampler in, @X int x, @Y int y, int factor) {
        int sum = 0;
        for (int j = 0; j < factor; j++) {
            for (int i = 0; i < factor; i++) {
                sum += in.at(x * factor + i, y * factor + j);
            }
        }
        return (float) sum / (factor * factor);
    }
}
