package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The colour, of nine, that is nearest to all the others. */
@Filter
final class VectorMedian {
    private VectorMedian() {}

    @Kernel
    static int apply(@Radius(1) IntWindow in) {
        int best = Integer.MAX_VALUE;
        int found = 0;
        for (int i = 0; i < 9; i++) {
            int distance = 0;
            for (int j = 0; j < 9; j++) {
                for (int c = 0; c < 3; c++) {
                    distance += Math.abs(in.at(i % 3 - 1, i / 3 - 1, c) - in.at(j % 3 - 1, j / 3 - 1, c));
                }
            }
            if (distance < best) {
                best = distance;
                found = i;
            }
        }
        return in.at(found % 3 - 1, found / 3 - 1);
    }
}
