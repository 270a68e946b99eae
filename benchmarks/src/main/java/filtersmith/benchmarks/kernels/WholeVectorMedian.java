package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** {@link VectorMedian}, computed once for each pixel. */
@Filter
final class WholeVectorMedian {
    private WholeVectorMedian() {}

    record Candidate(int red, int green, int blue) {}

    @Kernel
    static Candidate apply(@Radius(1) IntWindow in) {
        int best = Integer.MAX_VALUE;
        Candidate found = cell(in, 0);
        for (int i = 0; i < 9; i++) {
            Candidate one = cell(in, i);
            int distance = 0;
            for (int j = 0; j < 9; j++) {
                Candidate other = cell(in, j);
                distance += Math.abs(one.red() - other.red())
                        + Math.abs(one.green() - other.green())
                        + Math.abs(one.blue() - other.blue());
            }
            if (distance < best) {
                best = distance;
                found = one;
            }
        }
        return found;
    }

    static Candidate cell(IntWindow in, int i) {
        int dx = i % 3 - 1;
        int dy = i / 3 - 1;
        return new Candidate(in.at(dx, dy, 0), in.at(dx, dy, 1), in.at(dx, dy, 2));
    }
}
