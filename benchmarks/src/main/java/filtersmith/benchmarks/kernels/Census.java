package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.PixelType;
import filtersmith.Radius;

/** The census transform: one bit for each of sixteen neighbours, spread over 7x7 pixels. */
@Filter
@Output(type = PixelType.U16)
final class Census {
    private Census() {}

    @Kernel
    static int apply(@Radius(3) IntWindow in) {
        int bits = 0;
        for (int dy = -3; dy <= 3; dy += 2) {
            for (int dx = -3; dx <= 3; dx += 2) {
                bits = (bits << 1) | (in.at(dx, dy) < in.at(0, 0) ? 1 : 0);
            }
        }
        return bits;
    }
}
