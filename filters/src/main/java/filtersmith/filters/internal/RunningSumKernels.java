package filtersmith.filters.internal;

import static filtersmith.PixelType.F64;

import filtersmith.DoubleSampler;
import filtersmith.Filter;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.Size;
import filtersmith.X;
import filtersmith.Y;

/** Sums along each row of bins. */
final class RunningSumKernels {
    private RunningSumKernels() {}

    /** The sum of each whole block of bins. */
    @Filter(types = F64)
    static final class BlockSums {
        private BlockSums() {}

        @OutputSize
        static Size size(Size bins, int block) {
            return new Size(bins.width() / block, bins.height());
        }

        @Kernel
        static double apply(DoubleSampler bins, @X int x, @Y int y, int block) {
            return sum(bins, x * block, (x + 1) * block, y);
        }
    }

    /** The sum of all bins up to each, from the sums of blocks, which may be running ones. */
    @Filter(types = F64)
    static final class SumsUpTo {
        private SumsUpTo() {}

        @OutputSize
        static Size size(Size bins) {
            return bins;
        }

        @Kernel
        static double apply(DoubleSampler bins, DoubleSampler blocks, @X int x, @Y int y, int block, boolean running) {
            int whole = x / block;
            return sum(blocks, running ? Math.max(0, whole - 1) : 0, whole, y) + sum(bins, whole * block, x + 1, y);
        }
    }

    private static double sum(DoubleSampler bins, int from, int to, int y) {
        double sum = 0;
        for (int bin = from; bin < to; bin++) {
            sum += bins.at(bin, y);
        }
        return sum;
    }
}
