package filtersmith.devices;

import filtersmith.Bins;
import filtersmith.Channel;
import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Maxima;
import filtersmith.Min;
import filtersmith.Minima;
import filtersmith.Radius;
import filtersmith.Sum;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/** Measuring kernels that between them take every way in which the cpu back end adds. */
final class TallyKernels {
    private TallyKernels() {}

    /** Adds its sample to an accumulator of each kind. */
    @Filter
    static final class EachKind {
        private EachKind() {}

        @Kernel
        static void add(
                @Radius(0) IntWindow in,
                Count count,
                Sum sum,
                Min min,
                Max max,
                @Bins(7) Counts counts,
                @Bins(7) Sums sums,
                @Bins(7) Minima minima,
                @Bins(7) Maxima maxima) {
            int sample = in.at(0, 0);
            int bin = Math.floorMod(sample, 7);
            if (sample > 3) {
                count.add();
            }
            sum.add(sample);
            min.add(sample / 4);
            max.add(sample / 4);
            counts.add(bin);
            sums.add(bin, sample * 0.25f);
            minima.add(bin, sample / 32);
            maxima.add(bin, sample / 32);
        }

        @Kernel
        static void add(
                @Radius(0) FloatWindow in,
                Count count,
                Sum sum,
                Min min,
                Max max,
                @Bins(7) Counts counts,
                @Bins(7) Sums sums,
                @Bins(7) Minima minima,
                @Bins(7) Maxima maxima) {
            float sample = in.at(0, 0);
            int bin = Math.floorMod((int) sample, 7);
            count.add();
            sum.add(sample);
            min.add(sample);
            max.add(sample);
            counts.add(bin);
            sums.add(bin, sample);
            minima.add(bin, sample);
            maxima.add(bin, sample);
        }

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in,
                Count count,
                Sum sum,
                Min min,
                Max max,
                @Bins(7) Counts counts,
                @Bins(7) Sums sums,
                @Bins(7) Minima minima,
                @Bins(7) Maxima maxima) {
            double sample = in.at(0, 0);
            int bin = Math.floorMod((int) sample, 7);
            count.add();
            sum.add(sample);
            min.add(sample);
            max.add(sample);
            counts.add(bin);
            sums.add(bin, sample);
            minima.add(bin, sample);
            maxima.add(bin, sample);
        }
    }

    /** Adds longs that leave their range, and those at its ends. */
    @Filter
    static final class Huge {
        private Huge() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, Sum sum, @Bins(2) Sums sums, Min min, Max max) {
            long huge = (in.at(0, 0) - 100L) << 55;
            sum.add(huge);
            sums.add(in.at(0, 0) & 1, -huge);
            min.add(Long.MAX_VALUE);
            max.add(Long.MIN_VALUE);
        }
    }

    /** Adds in loops and helpers, from a window's reductions, with channels that share their work. */
    @Filter
    static final class Pairs {
        private Pairs() {}

        @Kernel
        static void add(
                IntWindow in, @X int x, @Y int y, @Channel int c, @Bins(64) Counts pairs, Max steepest, Sum sum) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                pairs.add((in.at(0, 0) & 7) * 8 + (in.at(dx, 0) & 7));
                steepen(steepest, in.at(dx, in.minDy()) - in.at(0, 0));
            }
            if ((x + y) % 3 == 0) {
                return;
            }
            for (int left = in.at(0, 0) & 3; left > 0; left--) {
                sum.add(in.median() + in.max() * c + in.at(0, 0, 0));
            }
        }

        private static void steepen(Max steepest, int step) {
            steepest.add(step / 16);
        }
    }

    /** Adds in a branch that is costly enough for a row to vote on. */
    @Filter
    static final class Rough {
        private Rough() {}

        @Kernel
        static void add(@Radius(2) FloatWindow in, float level, Count count, Sum sum, @Bins(4) Maxima peaks) {
            if (!(in.at(0, 0) > level)) {
                return;
            }
            float roughness = 0;
            for (int dy = -2; dy <= 2; dy++) {
                for (int dx = -2; dx <= 2; dx++) {
                    roughness += Math.abs(in.at(dx, dy) - in.at(0, 0));
                }
            }
            count.add();
            sum.add(roughness);
            if (roughness > 1000) {
                peaks.add((int) in.at(0, 0) & 3, roughness);
            }
        }
    }

    /** Spreads a sampler's pixels over as many bins as it is told. */
    @Filter
    static final class Spread {
        private Spread() {}

        @Kernel
        static void add(
                FloatSampler in,
                @X int x,
                @Y int y,
                int bins,
                int step,
                @Bins(from = "bins") Sums sums,
                @Bins(from = "bins") Minima minima) {
            sums.add((y + x / 64) * step, in.at(x + 1, y));
            minima.add((y + x / 64) * step, in.at(x, y - 1));
        }
    }

    /** Is short enough to read its windows as they are stored, and to add in lanes. */
    @Filter
    static final class Steps {
        private Steps() {}

        @Kernel
        static void add(
                @Radius(1) IntWindow in, @Radius(0) DoubleWindow weights, @Bins(16) Sums wholes, @Bins(5) Sums reals) {
            wholes.add((in.at(-1, 1) - in.at(1, -1)) & 15, (long) in.at(0, 0) << 46);
            reals.add(in.at(0, 1) & 3, weights.at(0, 0));
        }

        @Kernel
        static void add(
                @Radius(1) FloatWindow in,
                @Radius(0) DoubleWindow weights,
                @Bins(16) Sums wholes,
                @Bins(5) Sums reals) {
            wholes.add((int) (in.at(-1, 1) - in.at(1, -1)) & 15, (int) in.at(0, 0));
            reals.add((int) in.at(0, 1) & 3, weights.at(0, 0));
        }
    }

    /** Takes its samples as bins. */
    @Filter
    static final class Shifted {
        private Shifted() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, int shift, @Bins(200) Counts counts) {
            counts.add(in.at(0, 0) << shift);
        }
    }
}
