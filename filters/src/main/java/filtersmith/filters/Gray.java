package filtersmith.filters;

import static filtersmith.Layout.C1;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** A weighted sum of the first three channels, as a one-channel image. A gray input counts as three equal channels. */
@Filter
@Output(layout = C1)
final class Gray {
    private static final double RED = 0.299;
    private static final double GREEN = 0.587;
    private static final double BLUE = 0.114;

    private Gray() {}

    /** Returns the BT.601 luma of pixels that start with red, as those of a BufferedImage do. */
    @Factory
    static GrayFilter ofRgb() {
        return of(RED, GREEN, BLUE);
    }

    /** Returns the BT.601 luma of pixels that start with blue, as OpenCV's do. */
    @Factory
    static GrayFilter ofBgr() {
        return of(BLUE, GREEN, RED);
    }

    /** Returns the filter with any weights, in the order of the channels. */
    @Factory
    static GrayFilter of(double first, double second, double third) {
        return GrayFilter.create(
                Checks.finite("first", first), Checks.finite("second", second), Checks.finite("third", third));
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in, double first, double second, double third) {
        return (float) first * in.at(0, 0, 0) + (float) second * in.at(0, 0, 1) + (float) third * in.at(0, 0, 2);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow in, double first, double second, double third) {
        return first * in.at(0, 0, 0) + second * in.at(0, 0, 1) + third * in.at(0, 0, 2);
    }
}
