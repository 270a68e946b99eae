package filtersmith.benchmarks.kernels;

import filtersmith.Channel;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Turns the hue, by way of HSV. */
@Filter
final class HueTurn {
    private HueTurn() {}

    @Kernel
    static float apply(@Radius(0) FloatWindow in, @Channel int channel, float sixths) {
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
        float k = (hue + sixths + 11 - 2 * channel) % 6;
        return value - chroma * Math.max(0, Math.min(1, Math.min(k, 4 - k)));
    }
}
