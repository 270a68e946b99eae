package filtersmith.schedules;

import filtersmith.Bins;
import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Max;
import filtersmith.Maxima;
import filtersmith.Min;
import filtersmith.Minima;
import filtersmith.OutputSize;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.Sum;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/** Measuring kernels that between them take every path on a GPU. Their floating sums are exact in any order. */
final class Measures {
    private Measures() {}

    /** Keeps NaN and the infinities, and makes many of the other samples equal. */
    private static double coarse(double sample) {
        return Double.isFinite(sample) ? Math.rint(Math.max(-100, Math.min(100, sample)) / 8) : sample;
    }

    /** Takes the extremes of floats. From integer pixels, the first three are whole, and the others may be -0 or fractions. */
    @Filter
    static final class WholeFloats {
        private WholeFloats() {}

        @Kernel
        static void add(@Radius(1) FloatWindow in, Min min, Max max, Max rise, Min negated, Max zero, Max half) {
            float sample = in.at(0, 0);
            min.add(sample);
            max.add(in.max());
            if (sample > 5) {
                rise.add(Math.abs(in.at(1, -1) - sample) - 7);
            }
            negated.add(-Math.min(sample, 0));
            zero.add(Math.min(sample, -1) * 0);
            half.add(sample + 0.5f);
        }
    }

    /** Has every kind of accumulator without bins. The sum of longs wraps. */
    @Filter
    static final class Singles {
        private Singles() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, Count count, Sum sum, Sum wide, Min min, Max max, Min far) {
            int sample = in.at(0, 0);
            count.add();
            sum.add(sample);
            wide.add(sample * 0x7654_3210_fedc_ba99L);
            min.add(sample);
            max.add(sample * 0x10001);
            if (sample % 3 == 1) {
                far.add((long) sample << 56);
            }
        }

        @Kernel
        static void add(@Radius(0) FloatWindow in, Count count, Sum sum, Sum wide, Min min, Max max, Min far) {
            float sample = in.at(0, 0);
            if (Float.isFinite(sample)) {
                count.add();
                sum.add(coarse(sample));
            }
            wide.add((float) coarse(sample));
            min.add(sample);
            max.add(sample * 0);
            far.add(sample * 0);
        }

        @Kernel
        static void add(@Radius(0) DoubleWindow in, Count count, Sum sum, Sum wide, Min min, Max max, Min far) {
            double sample = in.at(0, 0);
            if (sample > 0) {
                count.add();
                sum.add((int) sample);
            }
            wide.add(coarse(sample));
            min.add(coarse(sample));
            max.add(sample);
            far.add(sample * 0);
        }
    }

    @Filter(types = PixelType.U8)
    static final class Levels {
        private Levels() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, @Bins(256) Counts counts) {
            counts.add(in.at(0, 0));
        }
    }

    /** Has every kind with bins, which come in patches of a side, with specks of one bin among them. */
    @Filter
    static final class Patches {
        private Patches() {}

        @Kernel
        static void add(
                @Radius(0) FloatWindow in,
                @X int x,
                @Y int y,
                int side,
                int bins,
                @Bins(from = "bins") Counts counts,
                @Bins(from = "bins") Sums ints,
                @Bins(from = "bins") Sums longs,
                @Bins(from = "bins") Sums reals,
                @Bins(from = "bins") Minima least,
                @Bins(3) Maxima greatest,
                Max last) {
            float sample = in.at(0, 0);
            int bin = (int) sample % 8 == 1 ? 0 : (x / side * 37 + y / side * 1031) % bins;
            counts.add(bin);
            ints.add(bin, ((int) sample) * 0x1234567);
            longs.add(bin, ((int) sample) * 0x7654_3210_fedc_ba99L);
            reals.add(bin, coarse(sample));
            least.add(bin, (float) coarse(sample));
            greatest.add(bin % 2, (int) sample);
            last.add(bin);
        }
    }

    /** Takes two rounds, of which the second must add to nothing else. */
    @Filter
    static final class WideExtremes {
        private WideExtremes() {}

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in,
                @X int x,
                int bins,
                @Bins(from = "bins") Minima least,
                @Bins(4) Maxima greatest,
                @Bins(2) Counts counts,
                Count count) {
            least.add(x / 3 % bins, coarse(in.at(0, 0)));
            greatest.add(x & 1, (x & 1) == 0 ? Long.MIN_VALUE : (long) in.at(0, 0) << 40);
            counts.add(x & 1);
            count.add();
        }
    }

    @Filter
    static final class Slopes {
        private Slopes() {}

        @Kernel
        static void add(
                @Radius(1) IntWindow in,
                @Radius(0) @Input(type = PixelType.F32, layout = Layout.C1) FloatWindow mask,
                IntSampler other,
                @X int x,
                @Y int y,
                Sum sums,
                Max steepest) {
            if (mask.at(0, 0) > 0) {
                sums.add(in.sum() - other.at(y - 2, x));
                steepest.add(in.at(1, -1) - in.at(-1, 0));
            }
        }
    }

    @Filter
    static final class Rises {
        private Rises() {}

        @Kernel
        static void add(@Radius(1) FloatWindow in, Max steepest, Sum sum) {
            float rise = in.at(1, 1) - in.at(-1, 0);
            steepest.add(rise);
            sum.add(rise);
        }
    }

    @Filter
    static final class Mirrored {
        private Mirrored() {}

        @Kernel
        static void add(FloatSampler in, @X int x, @Y int y, Min least, @Bins(16) Sums rows) {
            float sample = in.at(in.width() - x, y + 1);
            least.add(sample);
            rows.add(y & 15, coarse(sample));
        }
    }

    @Filter
    static final class Reductions {
        private Reductions() {}

        @Kernel
        static void add(IntWindow in, Sum sums, Min least, @Bins(64) Counts spreads) {
            sums.add(in.sum());
            least.add(in.max() - in.at(0, 0));
            spreads.add(in.max() & 63);
        }
    }

    @Filter
    static final class Blurred {
        private Blurred() {}

        @Kernel
        static void add(FloatWindow in, float[] weights, Max greatest, @Bins(2) Minima least) {
            float blurred = in.convolve(weights, weights);
            greatest.add(blurred);
            least.add(blurred > 0 ? 1 : 0, (double) blurred);
        }
    }

    /** Adds within its loops, and offers its extreme equal values from two statements. */
    @Filter
    static final class Neighbours {
        private Neighbours() {}

        @Kernel
        static void add(FloatWindow in, Count brighter, Max most, @Bins(8) Counts shares) {
            int count = 0;
            for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
                for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                    if (in.at(dx, dy) > in.at(0, 0)) {
                        count++;
                        brighter.add();
                    }
                }
            }
            most.add((float) (count & 3));
            most.add((float) ((count >> 2) & 3));
            shares.add(count & 7);
        }
    }

    @Filter(types = PixelType.U8, layouts = Layout.C1)
    static final class FewLevels {
        private FewLevels() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, int bins, @Bins(from = "bins") Counts counts, Sum roots) {
            counts.add(in.at(0, 0));
            roots.add(Math.sqrt(in.at(0, 0)));
        }
    }

    /** Runs for more pixels than 32 bits can number, of which the last is the greatest. */
    @Filter(types = PixelType.U8, layouts = Layout.C1)
    static final class Vast {
        static final int SIDE = 66_001;

        private Vast() {}

        @OutputSize
        static Size size(Size in) {
            return new Size(SIDE, SIDE);
        }

        @Kernel
        static void add(IntSampler in, @X int x, @Y int y, Sum sum, @Bins(2) Counts counts, @Bins(1) Maxima farthest) {
            sum.add(in.at(x, y));
            counts.add(1);
            farthest.add(0, x + y);
        }
    }
}
