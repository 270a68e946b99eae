package filtersmith.filters.internal;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/** The chroma of 2x2 blocks of colour. An 8u output takes the sample a, and a 16u output a and b as a pair. */
final class RgbToChroma {
    /** Two more bits, as the weights meet sums of four pixels. */
    private static final int BITS = FixedPoint.BITS + 2;

    private static final int NEUTRAL_AND_A_HALF = 257 << (BITS - 1);

    private RgbToChroma() {}

    /** Computes chroma as a point operation on the even and the odd rows, with two 8u pixels seen as one 16u pixel. */
    @Filter(
            types = {U8, U16},
            layouts = {C3, C4, AC4})
    @Output(layout = C1)
    static final class WholeBlocksToChroma {
        private WholeBlocksToChroma() {}

        @Kernel
        static int apply(
                @Input(type = U16) @Radius(0) IntWindow upper,
                @Input(type = U16) @Radius(0) IntWindow lower,
                int a0,
                int a1,
                int a2,
                int b0,
                int b1,
                int b2,
                boolean pair,
                boolean fourChannels) {
            int low0 = lowBytes(upper.at(0, 0, 0), lower.at(0, 0, 0));
            int high0 = highBytes(upper.at(0, 0, 0), lower.at(0, 0, 0));
            int low1 = lowBytes(upper.at(0, 0, 1), lower.at(0, 0, 1));
            int high1 = highBytes(upper.at(0, 0, 1), lower.at(0, 0, 1));
            int low2 = lowBytes(upper.at(0, 0, 2), lower.at(0, 0, 2));
            int high2 = highBytes(upper.at(0, 0, 2), lower.at(0, 0, 2));
            int sum0 = low0 + (fourChannels ? low2 : high1);
            int sum1 = high0 + (fourChannels ? high2 : low2);
            int sum2 = low1 + (fourChannels ? lowBytes(upper.at(0, 0, 3), lower.at(0, 0, 3)) : high2);
            return samples(a0 * sum0 + a1 * sum1 + a2 * sum2, b0 * sum0 + b1 * sum1 + b2 * sum2, pair);
        }
    }

    /** Computes chroma from any image. At an odd edge, the last column or row stands in for the missing one. */
    @Filter(
            types = {U8, U16},
            layouts = {C3, C4, AC4})
    @Output(layout = C1)
    static final class AnyBlocksToChroma {
        private AnyBlocksToChroma() {}

        @Kernel
        static int apply(
                @Input(type = U8) IntSampler in,
                @X int x,
                @Y int y,
                int a0,
                int a1,
                int a2,
                int b0,
                int b1,
                int b2,
                boolean pair) {
            int sum0 = block(in, 2 * x, 2 * y, 0);
            int sum1 = block(in, 2 * x, 2 * y, 1);
            int sum2 = block(in, 2 * x, 2 * y, 2);
            return samples(a0 * sum0 + a1 * sum1 + a2 * sum2, b0 * sum0 + b1 * sum1 + b2 * sum2, pair);
        }
    }

    private static int lowBytes(int upper, int lower) {
        return (upper & 255) + (lower & 255);
    }

    private static int highBytes(int upper, int lower) {
        return (upper >> 8) + (lower >> 8);
    }

    private static int block(IntSampler in, int left, int top, int channel) {
        int right = Math.min(left + 1, in.width() - 1);
        int bottom = Math.min(top + 1, in.height() - 1);
        return in.at(left, top, channel)
                + in.at(right, top, channel)
                + in.at(left, bottom, channel)
                + in.at(right, bottom, channel);
    }

    private static int samples(int a, int b, boolean pair) {
        return pair ? sample(a) | (sample(b) << 8) : sample(a);
    }

    private static int sample(int weighted) {
        return Math.max(0, Math.min(255, (weighted + NEUTRAL_AND_A_HALF) >> BITS));
    }
}
