package filtersmith.filters.internal;

import static filtersmith.PixelType.F64;

import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.Sum;
import filtersmith.X;
import filtersmith.Y;

/** Otsu's level from a histogram, and the threshold at a level that lies on the device. */
final class OtsuKernels {
    private OtsuKernels() {}

    /** For each block of bins, the sum of the counts, and in a second row that of the counts times their bins. */
    @Filter(types = F64)
    static final class BlockMoments {
        private BlockMoments() {}

        @OutputSize
        static Size size(Size counts, int block) {
            return new Size(counts.width() / block, 2);
        }

        @Kernel
        static double apply(DoubleSampler counts, @X int x, @Y int y, int block) {
            double sum = 0;
            for (int bin = x * block; bin < (x + 1) * block; bin++) {
                sum += counts.at(bin, 0) * (y == 0 ? 1 : bin);
            }
            return sum;
        }
    }

    /** Finds the last bin of the lower class, from the counts and the running sums of their blocks' moments. */
    @Filter(types = F64)
    static final class BestSplit {
        private BestSplit() {}

        @Kernel
        static void add(DoubleSampler counts, DoubleSampler running, @X int bin, int block, Max separation) {
            int whole = bin / block;
            double below = whole > 0 ? running.at(whole - 1, 0) : 0;
            double sumBelow = whole > 0 ? running.at(whole - 1, 1) : 0;
            for (int each = whole * block; each <= bin; each++) {
                double count = counts.at(each, 0);
                below += count;
                sumBelow += count * each;
            }
            double above = running.at(running.width() - 1, 0) - below;
            double gap = sumBelow / below - (running.at(running.width() - 1, 1) - sumBelow) / above;
            if (below > 0) {
                // A flat image has no split, and gets its only bin.
                separation.add(above > 0 ? below * above * (gap * gap) : 0);
            }
        }
    }

    @Filter(types = F64)
    static final class ValueOfBin {
        private ValueOfBin() {}

        @Kernel
        static void add(@Radius(0) DoubleWindow bin, int lowest, Sum level) {
            level.add(bin.at(0, 0) < 0 ? Double.NaN : bin.at(0, 0) + lowest);
        }
    }

    @Filter(types = F64)
    static final class MiddleOfBin {
        private MiddleOfBin() {}

        @Kernel
        static void add(
                @Radius(0) DoubleWindow bin,
                @Radius(0) DoubleWindow low,
                @Radius(0) DoubleWindow high,
                int bins,
                Sum level) {
            int index = (int) bin.at(0, 0);
            double from = Binning.edge(index, low.at(0, 0), high.at(0, 0), bins);
            double to = Binning.edge(index + 1, low.at(0, 0), high.at(0, 0), bins);
            level.add(index < 0 ? Double.NaN : from / 2 + to / 2);
        }
    }

    @Filter
    static final class AboveLevel {
        private AboveLevel() {}

        @Kernel
        static int apply(@Radius(0) IntWindow in, @Input(type = F64) DoubleSampler level, int offset, double white) {
            return in.at(0, 0) > (int) level.at(0, 0) + offset ? (int) white : 0;
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in, @Input(type = F64) DoubleSampler level, int offset, double white) {
            return in.at(0, 0) > level.at(0, 0) + offset ? white : 0;
        }
    }
}
