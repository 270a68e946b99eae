package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Undoes sRGB's curve on 16-bit samples. */
@Filter
final class SrgbToLinear {
    private SrgbToLinear() {}

    @Kernel
    static double apply(@Radius(0) IntWindow in) {
        double v = in.at(0, 0) / 65535.0;
        return 65535 * (v <= 0.04045 ? v / 12.92 : Math.pow((v + 0.055) / 1.055, 2.4));
    }
}
