package filtersmith.benchmarks.kernels;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Kernel;
import filtersmith.Radius;

/** One step of anisotropic diffusion. */
@Filter
final class PeronaMalik {
    private PeronaMalik() {}

    @Kernel
    static double apply(@Radius(1) DoubleWindow in, double edge) {
        double v = in.at(0, 0);
        return v
                + 0.2
                        * (flow(in.at(-1, 0) - v, edge)
                                + flow(in.at(1, 0) - v, edge)
                                + flow(in.at(0, -1) - v, edge)
                                + flow(in.at(0, 1) - v, edge));
    }

    static double flow(double slope, double edge) {
        return slope * Math.exp(-slope * slope / (edge * edge));
    }
}
