package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Sauvola's threshold, over a square whose radius is a value of up to 15. */
@Filter
final class LocalThreshold {
    private LocalThreshold() {}

    @Kernel
    static int apply(@Radius(15) IntWindow in, int radius, float k) {
        int sum = 0;
        int squares = 0;
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                int v = in.at(dx, dy);
                sum += v;
                squares += v * v;
            }
        }
        float count = (2 * radius + 1) * (2 * radius + 1);
        float mean = sum / count;
        float deviation = (float) Math.sqrt(Math.max(0, squares / count - mean * mean));
        return in.at(0, 0) > mean * (1 + k * (deviation / 128 - 1)) ? 255 : 0;
    }
}
