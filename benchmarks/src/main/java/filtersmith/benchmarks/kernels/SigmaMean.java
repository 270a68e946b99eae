package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** The mean of the 9x9 samples near the pixel's own, read through a sampler where a window would do. */
@Filter
final class SigmaMean {
    private SigmaMean() {}

    @Kernel
    static int apply(IntSampler in, @X int x, @Y int y, int limit) {
        int sum = 0;
        int count = 0;
        for (int dy = -4; dy <= 4; dy++) {
            for (int dx = -4; dx <= 4; dx++) {
                int v = in.at(x + dx, y + dy);
                if (Math.abs(v - in.at(x, y)) <= limit) {
                    sum += v;
                    count++;
                }
            }
        }
        return sum / count;
    }
}
