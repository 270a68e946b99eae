package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Count;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.Sum;

/** The sums behind the mean and the deviation. They skip NaN. */
final class MomentKernels {
    private MomentKernels() {}

    /**
     * Squares are summed in two parts, of so few bits that a double holds both sums exactly when the samples are alike,
     * which is when the variance needs their last digits. On integers, the high part counts in units of 65,536.
     */
    @Filter(types = {U8, U16, S16, F32})
    static final class MomentSums {
        /** Adding this many of a number to it, and taking them off again, leaves its top 21 bits. */
        private static final double SPLITTER = 0x1p32;

        private MomentSums() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, Count count, Sum sum, Sum high, Sum low) {
            int sample = in.at(0, 0);
            count.add();
            sum.add(sample);
            high.add((sample * sample) >>> 16);
            low.add((sample * sample) & 0xFFFF);
        }

        @Kernel
        static void add(@Radius(0) FloatWindow in, Count count, Sum sum, Sum high, Sum low) {
            if (!Float.isNaN(in.at(0, 0))) {
                double sample = in.at(0, 0);
                double square = sample * sample;
                double top = Math.fma(-SPLITTER, square, square * (SPLITTER + 1));
                count.add();
                sum.add(sample);
                high.add(top);
                low.add(square - top);
            }
        }
    }

    /** The first of two passes over doubles, which have no bits to spare. */
    @Filter(types = F64)
    static final class DoubleSum {
        private DoubleSum() {}

        @Kernel
        static void add(@Radius(0) DoubleWindow in, Count count, Sum sum) {
            if (!Double.isNaN(in.at(0, 0))) {
                count.add();
                sum.add(in.at(0, 0));
            }
        }
    }

    /** The second pass: the offsets from the first one's mean, and their squares. */
    @Filter(types = F64)
    static final class CentredSums {
        private CentredSums() {}

        @Kernel
        static void add(@Radius(0) DoubleWindow in, DoubleSampler mean, Sum offsets, Sum high, Sum low) {
            if (!Double.isNaN(in.at(0, 0))) {
                double offset = in.at(0, 0) - mean.at(0, 0);
                double square = offset * offset;
                offsets.add(offset);
                high.add(square);
                low.add(Math.fma(offset, offset, -square));
            }
        }
    }

    @Filter(types = F64)
    static final class DeviationOfSums {
        private DeviationOfSums() {}

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow count,
                @Radius(0) DoubleWindow sum,
                @Radius(0) DoubleWindow high,
                @Radius(0) DoubleWindow low,
                double highUnit) {
            return Math.sqrt(Spread.variance(count.at(0, 0), sum.at(0, 0), high.at(0, 0) * highUnit, low.at(0, 0)));
        }
    }
}
