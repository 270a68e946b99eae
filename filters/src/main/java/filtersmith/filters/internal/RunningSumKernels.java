package filtersmith.filters.internal;

import static filtersmith.PixelType.F64;

import filtersmith.DoubleSampler;
import filtersmith.Filter;
import filtersmith.X;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.Size;

/** Sums along a row of bins. */
final class RunningSumKernels {
    private RunningSumKernels() {}

    /** The sum of each whole block of bins. */
    @Filter(types = F64)
    static final class BlockSums {
        private BlockSums() {}

        @OutputSize
        static Size size(Size bins, int block) {
            return new Size(bins.width() / block, 1);
        }

        @Kernel
        static double apply(DoubleSampler bins, @X int x, int block) {
            return sum(bins, x * block, (x + 1) * block);
        }
    }

    /** The sum of all bins up to each, from that of all blocks up to each. */
    @Filter(types = F64)
    static final class SumsUpTo {
        private SumsUpTo() {}

        @OutputSize
        static Size size(Size bins) {
            return bins;
        }

        @Kernel
        static double apply(DoubleSampler bins, DoubleSampler blocks, @X int x, int block) {
            int whole = x / block;
            return Binning.before(blocks, whole) + sum(bins, whole * block, x + 1);
        }
    }

    private static double sum(DoubleSampler bins, int from, int to) {
        double sum = 0;
        for (int bin = from; bin < to; bin++) {
            sum += bins.at(bin, 0);
        }
        return sum;
    }
}
