package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** {@link OilPaint}, computed once for each pixel. */
@Filter
final class WholeOilPaint {
    private WholeOilPaint() {}

    record Paint(int red, int green, int blue) {}

    @Kernel
    static Paint apply(@Radius(3) IntWindow in) {
        int[] counts = new int[20];
        int[] reds = new int[20];
        int[] greens = new int[20];
        int[] blues = new int[20];
        for (int dy = -3; dy <= 3; dy++) {
            for (int dx = -3; dx <= 3; dx++) {
                int level = (in.at(dx, dy, 0) + in.at(dx, dy, 1) + in.at(dx, dy, 2)) * 20 / 766;
                counts[level]++;
                reds[level] += in.at(dx, dy, 0);
                greens[level] += in.at(dx, dy, 1);
                blues[level] += in.at(dx, dy, 2);
            }
        }
        int best = 0;
        for (int level = 1; level < 20; level++) {
            if (counts[level] > counts[best]) {
                best = level;
            }
        }
        return new Paint(reds[best] / counts[best], greens[best] / counts[best], blues[best] / counts[best]);
    }
}
