package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** The point operations that follow missing samples. Marks are an 8u image, with 1 for each such sample and 0 elsewhere. */
final class MissingKernels {
    private MissingKernels() {}

    /** Marks the samples that have a value, which may be NaN, in the first {@code bands} channels. */
    @Filter
    @Output(type = U8)
    static final class MarkValue {
        private MarkValue() {}

        @Kernel
        static int apply(@Radius(0) FloatWindow in, @Channel int channel, double value, int bands) {
            return channel < bands && same(in.at(0, 0), (float) value) ? 1 : 0;
        }

        @Kernel
        static int apply(@Radius(0) DoubleWindow in, @Channel int channel, double value, int bands) {
            return channel < bands && same(in.at(0, 0), value) ? 1 : 0;
        }
    }

    /** Marks the samples that are no greater than a limit, in the first {@code bands} channels. */
    @Filter(types = {F32, F64})
    @Output(type = U8)
    static final class MarkUpTo {
        private MarkUpTo() {}

        @Kernel
        static int apply(@Radius(0) DoubleWindow in, @Channel int channel, double limit, int bands) {
            return channel < bands && in.at(0, 0) <= limit ? 1 : 0;
        }
    }

    /** Takes the marked samples of the first {@code bands} channels from another image. */
    @Filter
    static final class ChooseMarked {
        private ChooseMarked() {}

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Radius(0) DoubleWindow other,
                @Radius(0) @Input(type = U8) IntWindow marks,
                @Channel int channel,
                int bands) {
            return channel < bands && marks.at(0, 0) != 0 ? other.at(0, 0) : in.at(0, 0);
        }
    }

    /** Marks the samples in which two images differ. */
    @Filter
    @Output(type = U8)
    static final class MarkDifference {
        private MarkDifference() {}

        @Kernel
        static int apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b) {
            return same(a.at(0, 0), b.at(0, 0)) ? 0 : 1;
        }

        @Kernel
        static int apply(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b) {
            return same(a.at(0, 0), b.at(0, 0)) ? 0 : 1;
        }
    }

    /** Also marks the whole of each pixel whose count reaches {@code least}. */
    @Filter(types = U8)
    static final class MarkPixels {
        private MarkPixels() {}

        @Kernel
        static int apply(@Radius(0) IntWindow marks, @Radius(0) @Input(layout = C1) IntWindow count, int least) {
            return count.at(0, 0) >= least ? 1 : marks.at(0, 0);
        }
    }

    /** Gives the marked samples of the first {@code bands} channels a value. Others that have it take {@code other}. */
    @Filter
    static final class FillMarked {
        private FillMarked() {}

        @Kernel
        static float apply(
                @Radius(0) FloatWindow in,
                @Radius(0) @Input(type = U8) IntWindow marks,
                @Channel int channel,
                double value,
                double other,
                int bands) {
            float sample = in.at(0, 0);
            if (channel >= bands) {
                return sample;
            }
            return marks.at(0, 0) != 0 ? (float) value : sample == (float) value ? (float) other : sample;
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Radius(0) @Input(type = U8) IntWindow marks,
                @Channel int channel,
                double value,
                double other,
                int bands) {
            double sample = in.at(0, 0);
            if (channel >= bands) {
                return sample;
            }
            return marks.at(0, 0) != 0 ? value : sample == value ? other : sample;
        }
    }

    /** How much each sample counts in a mean: its alpha, unless it is marked. Alpha itself, after the bands, counts in full. */
    @Filter(types = {F32, F64})
    static final class AlphaWeight {
        private AlphaWeight() {}

        @Kernel
        static float apply(
                @Radius(0) @Input(type = U8) IntWindow marks,
                @Radius(0) @Input(layout = C1) FloatWindow alpha,
                @Channel int channel,
                int opaque,
                int bands) {
            if (channel >= bands) {
                return opaque;
            }
            return marks.at(0, 0) == 0 && alpha.at(0, 0) > 0 ? alpha.at(0, 0) : 0;
        }

        @Kernel
        static double apply(
                @Radius(0) @Input(type = U8) IntWindow marks,
                @Radius(0) @Input(layout = C1) DoubleWindow alpha,
                @Channel int channel,
                int opaque,
                int bands) {
            if (channel >= bands) {
                return opaque;
            }
            return marks.at(0, 0) == 0 && alpha.at(0, 0) > 0 ? alpha.at(0, 0) : 0;
        }
    }

    /** A product in which a weight of 0 also silences NaN and the infinities. */
    @Filter(types = {F32, F64})
    static final class WeighSample {
        private WeighSample() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @Radius(0) FloatWindow weight) {
            return weight.at(0, 0) == 0 ? 0 : in.at(0, 0) * weight.at(0, 0);
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, @Radius(0) DoubleWindow weight) {
            return weight.at(0, 0) == 0 ? 0 : in.at(0, 0) * weight.at(0, 0);
        }
    }

    /** The mean of the weighted samples over the mean of the weights, or the plain mean if no weight fell short, or all were 0. */
    @Filter(types = {F32, F64})
    static final class WeightedQuotient {
        private WeightedQuotient() {}

        @Kernel
        static float apply(
                @Radius(0) FloatWindow plain,
                @Radius(0) FloatWindow sum,
                @Radius(0) FloatWindow weight,
                @Radius(0) FloatWindow shortfall,
                boolean willRound) {
            return shortfall.at(0, 0) == 0 || weight.at(0, 0) <= 0 ? plain.at(0, 0) : sum.at(0, 0) / weight.at(0, 0);
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow plain,
                @Radius(0) DoubleWindow sum,
                @Radius(0) DoubleWindow weight,
                @Radius(0) DoubleWindow shortfall,
                boolean willRound) {
            if (shortfall.at(0, 0) == 0 || weight.at(0, 0) <= 0) {
                return plain.at(0, 0);
            }
            double mean = sum.at(0, 0) / weight.at(0, 0);
            // Three roundings move a 16-bit mean by less than 2^-35. This grid puts a tie back on its half.
            return willRound ? Math.rint(mean * 0x1p33) * 0x1p-33 : mean;
        }
    }

    private static boolean same(float a, float b) {
        return a == b || (Float.isNaN(a) && Float.isNaN(b));
    }

    private static boolean same(double a, double b) {
        return a == b || (Double.isNaN(a) && Double.isNaN(b));
    }
}
