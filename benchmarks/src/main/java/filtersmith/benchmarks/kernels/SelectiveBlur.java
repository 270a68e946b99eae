package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The mean of those 7x7 neighbours whose colour is near the pixel's. */
@Filter
final class SelectiveBlur {
    private SelectiveBlur() {}

    @Kernel
    static float apply(@Radius(3) IntWindow in, int limit) {
        int sum = 0;
        int count = 0;
        for (int dy = -3; dy <= 3; dy++) {
            for (int dx = -3; dx <= 3; dx++) {
                int red = in.at(dx, dy, 0) - in.at(0, 0, 0);
                int green = in.at(dx, dy, 1) - in.at(0, 0, 1);
                int blue = in.at(dx, dy, 2) - in.at(0, 0, 2);
                if (red * red + green * green + blue * blue <= limit * limit) {
                    sum += in.at(dx, dy);
                    count++;
                }
            }
        }
        return (float) sum / count;
    }
}
