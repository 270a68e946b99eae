package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.Bins;
import filtersmith.Counts;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/**
 * Exact percentiles. Each lies between the samples of two ranks. Integers are found in their histogram. Floating samples
 * are found as doubles, 12 bits at a time from the top: a pass counts the next digit of the samples that begin as each
 * wanted one does. A search is an image with a column for each rank. Its first row has the bits that are known, and its
 * second the rank among the samples that share them.
 */
final class PercentileKernels {
    private static final int DIGITS = 1 << 12;

    /** Where the first digit, which is the sign and the exponent, begins. */
    private static final int TOP = 52;

    private PercentileKernels() {}

    @Filter(types = F64)
    static final class RanksOfIntegers {
        private RanksOfIntegers() {}

        @OutputSize
        static Size size(double[] fractions) {
            return new Size(2 * fractions.length, 1);
        }

        @Kernel
        static double apply(DoubleSampler running, @X int x, double[] fractions, int lowest) {
            return Binning.holding(running, rank(running, fractions, x)) + lowest;
        }
    }

    @Filter(types = {F32, F64})
    static final class FirstDigits {
        private FirstDigits() {}

        @Kernel
        static void add(@Radius(0) DoubleWindow in, boolean finiteOnly, @Bins(DIGITS) Counts counts) {
            double sample = in.at(0, 0);
            if (finiteOnly ? Double.isFinite(sample) : !Double.isNaN(sample)) {
                int digit = (int) (Double.doubleToLongBits(sample) >>> TOP);
                // The greater the bits of a negative number, the less it is.
                counts.add((digit >= DIGITS / 2 ? ~digit : digit + DIGITS / 2) & (DIGITS - 1));
            }
        }
    }

    @Filter(types = F64)
    static final class StartSearch {
        private StartSearch() {}

        @OutputSize
        static Size size(double[] fractions) {
            return new Size(2 * fractions.length, 2);
        }

        @Kernel
        static double apply(DoubleSampler running, @X int x, @Y int y, double[] fractions) {
            double rank = rank(running, fractions, x);
            int bin = Binning.holding(running, rank);
            long digit = bin < DIGITS / 2 ? DIGITS - 1 - bin : bin - DIGITS / 2;
            return y == 0 ? Double.longBitsToDouble(digit << TOP) : rank - Binning.before(running, bin);
        }
    }

    /** Counts the digit that begins at bit {@code shift}, of the samples that agree from bit {@code known} upwards. */
    @Filter(types = {F32, F64})
    static final class NextDigits {
        private NextDigits() {}

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in,
                @Input(type = F64) DoubleSampler search,
                int known,
                int shift,
                int bins,
                @Bins(from = "bins") Counts counts) {
            long bits = Double.doubleToLongBits(in.at(0, 0));
            int digit = (int) ((bits < 0 ? ~bits : bits) >>> shift) & (DIGITS - 1);
            for (int rank = 0; rank < bins / DIGITS; rank++) {
                int bin = rank * DIGITS + digit;
                boolean agrees = (bits ^ Double.doubleToLongBits(search.at(rank, 0))) >>> known == 0;
                // Testing the bin spares a GPU's caller the wait for a fault.
                if (agrees && !Double.isNaN(in.at(0, 0)) && bin >= 0 && bin < bins) {
                    counts.add(bin);
                }
            }
        }
    }

    @Filter(types = F64)
    static final class NarrowSearch {
        private NarrowSearch() {}

        @OutputSize
        static Size size(Size search) {
            return search;
        }

        @Kernel
        static double apply(DoubleSampler search, DoubleSampler running, @X int x, @Y int y, int shift) {
            double rank = Binning.before(running, x * DIGITS) + search.at(x, 1);
            int bin = Binning.holding(running, rank);
            long bits = Double.doubleToLongBits(search.at(x, 0));
            long digit = (bits < 0 ? ~bin : bin) & (DIGITS - 1);
            return y == 0 ? Double.longBitsToDouble(bits | digit << shift) : rank - Binning.before(running, bin);
        }
    }

    /** Interpolates between each pair of samples, in NumPy's order of operations. */
    @Filter(types = F64)
    static final class BetweenRanks {
        private BetweenRanks() {}

        @OutputSize
        static Size size(int wanted) {
            return new Size(wanted, 1);
        }

        @Kernel
        static void add(
                DoubleSampler samples,
                DoubleSampler running,
                @X int x,
                double[] fractions,
                int wanted,
                @Bins(from = "wanted") Sums percentiles) {
            double index = index(running, fractions, x);
            double share = index - Math.floor(index);
            double low = samples.at(2 * x, 0);
            double high = samples.at(2 * x + 1, 0);
            if (x >= 0 && x < wanted) {
                percentiles.add(x, count(running) == 0 ? Double.NaN : between(low, high, share));
            }
        }

        private static double between(double low, double high, double share) {
            if (share == 0 || low == high) {
                return low;
            } else if (Double.isInfinite(high - low)) {
                return low * (1 - share) + high * share;
            }
            return share < 0.5 ? low + (high - low) * share : high - (high - low) * (1 - share);
        }
    }

    private static double count(DoubleSampler running) {
        return running.at(running.width() - 1, 0);
    }

    private static double index(DoubleSampler running, double[] fractions, int which) {
        return (count(running) - 1) * (which >= 0 && which < fractions.length ? fractions[which] : 0);
    }

    private static double rank(DoubleSampler running, double[] fractions, int column) {
        return Math.min(Math.floor(index(running, fractions, column / 2)) + column % 2, count(running) - 1);
    }
}
