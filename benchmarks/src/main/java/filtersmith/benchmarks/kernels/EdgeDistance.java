package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The chessboard distance to the nearest pixel that is set, searched ring by ring up to 24. */
@Filter
final class EdgeDistance {
    private EdgeDistance() {}

    @Kernel
    static int apply(@Radius(24) IntWindow in) {
        for (int r = 0; r <= 24; r++) {
            for (int i = -r; i <= r; i++) {
                if (in.at(i, -r) != 0 || in.at(i, r) != 0 || in.at(-r, i) != 0 || in.at(r, i) != 0) {
                    return r;
                }
            }
        }
        return 255;
    }
}
