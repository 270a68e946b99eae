package filtersmith.filters.internal;

import static filtersmith.PixelType.F64;

import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Radius;
import filtersmith.Sum;
import filtersmith.X;

/** Otsu's level from a histogram, and the threshold at a level that lies on the device. */
final class OtsuKernels {
    private OtsuKernels() {}

    @Filter(types = F64)
    static final class TimesBin {
        private TimesBin() {}

        @Kernel
        static double apply(@Radius(0) DoubleWindow counts, @X int bin) {
            return counts.at(0, 0) * bin;
        }
    }

    /** Finds the last bin of the lower class, from the running sums of the counts and of the counts times their bins. */
    @Filter(types = F64)
    static final class BestSplit {
        private BestSplit() {}

        @Kernel
        static void add(DoubleSampler counts, DoubleSampler sums, @X int bin, Max separation) {
            double below = counts.at(bin, 0);
            double above = counts.at(counts.width() - 1, 0) - below;
            double sumBelow = sums.at(bin, 0);
            double gap = sumBelow / below - (sums.at(sums.width() - 1, 0) - sumBelow) / above;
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
        static int apply(@Radius(0) IntWindow in, @Input(type = F64) DoubleSampler level, double white) {
            return in.at(0, 0) > (int) level.at(0, 0) ? (int) white : 0;
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, @Input(type = F64) DoubleSampler level, double white) {
            return in.at(0, 0) > level.at(0, 0) ? white : 0;
        }
    }
}
