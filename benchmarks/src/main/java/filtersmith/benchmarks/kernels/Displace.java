package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/** Moves each pixel by the whole numbers in two maps. */
@Filter
final class Displace {
    private Displace() {}

    @Kernel
    static int apply(
            IntSampler in,
            @Radius(0) @Input(type = PixelType.S16, layout = Layout.C1) IntWindow right,
            @Radius(0) @Input(type = PixelType.S16, layout = Layout.C1) IntWindow down,
            @X int x,
            @Y int y) {
        return in.at(x + right.at(0, 0), y + down.at(0, 0));
    }
}
