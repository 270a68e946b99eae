package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** A 9x9 mean in which each colour counts by its alpha. */
@Filter
final class AlphaWeightedBlur {
    private AlphaWeightedBlur() {}

    record Blurred(float red, float green, float blue, float alpha) {}

    @Kernel
    static Blurred apply(@Radius(4) IntWindow in) {
        int red = 0;
        int green = 0;
        int blue = 0;
        int total = 0;
        for (int dy = -4; dy <= 4; dy++) {
            for (int dx = -4; dx <= 4; dx++) {
                int alpha = in.at(dx, dy, 3);
                red += alpha * in.at(dx, dy, 0);
                green += alpha * in.at(dx, dy, 1);
                blue += alpha * in.at(dx, dy, 2);
                total += alpha;
            }
        }
        float scale = 1f / Math.max(total, 1);
        return new Blurred(red * scale, green * scale, blue * scale, total / 81f);
    }
}
