package filtersmith.benchmarks.gpu;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Stands for a user's own kernel of radius 2: plain reads, and no reduction. */
@Filter
final class Binomial5x5 {
    private Binomial5x5() {}

    @Kernel
    static int apply(@Radius(2) IntWindow in) {
        return (row(in, -2) + 4 * row(in, -1) + 6 * row(in, 0) + 4 * row(in, 1) + row(in, 2) + 128) >> 8;
    }

    private static int row(IntWindow in, int dy) {
        return in.at(-2, dy) + 4 * in.at(-1, dy) + 6 * in.at(0, dy) + 4 * in.at(1, dy) + in.at(2, dy);
    }
}
