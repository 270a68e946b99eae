package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** {@link HueTurn}, computed once for each pixel. */
@Filter
final class WholeHueTurn {
    private WholeHueTurn() {}

    record Turned(float red, float green, float blue) {}

    @Kernel
    static Turned apply(@Radius(0) FloatWindow in, float sixths) {
        float red = in.at(0, 0, 0);
        float green = in.at(0, 0, 1);
        float blue = in.at(0, 0, 2);
        float value = Math.max(red, Math.max(green, blue));
        float chroma = value - Math.min(red, Math.min(green, blue));
        float hue;
        if (chroma == 0) {
            hue = 0;
        } else if (value == red) {
            hue = (green - blue) / chroma;
        } else if (value == green) {
            hue = (blue - red) / chroma + 2;
        } else {
            hue = (red - green) / chroma + 4;
        }
        return new Turned(
                value - chroma * share(hue + sixths, 0),
                value - chroma * share(hue + sixths, 1),
                value - chroma * share(hue + sixths, 2));
    }

    static float share(float hue, int channel) {
        float k = (hue + 11 - 2 * channel) % 6;
        return Math.max(0, Math.min(1, Math.min(k, 4 - k)));
    }
}
