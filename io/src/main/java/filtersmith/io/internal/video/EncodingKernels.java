package filtersmith.io.internal.video;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/**
 * The kernels from RGB to planes. Chroma comes from R - G and B - G, so that gray has none at all. The <em>tints</em> of a
 * block are the sums of those two over four pixels. They share one double, so that one pass over RGB serves U and V.
 */
final class EncodingKernels {
    /** Over twice the largest sum of four differences. */
    private static final double RED_UNIT = 1 << 20;

    private EncodingKernels() {}

    /** The luma plane. */
    @Filter(
            types = {U8, U16},
            layouts = C3)
    @Output(layout = C1)
    static final class PixelsToLuma {
        private PixelsToLuma() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, float black, float red, float green, float blue) {
            return black + red * in.at(0, 0, 0) + green * in.at(0, 0, 1) + blue * in.at(0, 0, 2);
        }
    }

    /** A chroma plane of 4:4:4. */
    @Filter(
            types = {U8, U16},
            layouts = C3)
    @Output(layout = C1)
    static final class PixelsToChroma {
        private PixelsToChroma() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, float neutral, float red, float blue, float highest) {
            float green = in.at(0, 0, 1);
            return Math.min(highest, neutral + red * (in.at(0, 0, 0) - green) + blue * (in.at(0, 0, 2) - green));
        }
    }

    /** The tints of blocks of 2x2, 4x1, or 2x1 counted twice. At an odd edge the border fills the block. */
    @Filter(
            types = {U8, U16},
            layouts = C3)
    @Output(type = F64, layout = C1)
    static final class BlockTints {
        private BlockTints() {}

        @Kernel
        static double apply(IntSampler in, @X int x, @Y int y, int across, int down) {
            int red = 0;
            int blue = 0;
            for (int i = 0; i < 4; i++) {
                int column = x * across + (i & (across - 1));
                int row = y * down + ((i >> 1) & (down - 1));
                int green = in.at(column, row, 1);
                red += in.at(column, row, 0) - green;
                blue += in.at(column, row, 2) - green;
            }
            return red * RED_UNIT + blue;
        }
    }

    /** The same as a point operation on the upper and the lower rows, with two 8u pixels seen as one 16u pixel. */
    @Filter(types = U16, layouts = C3)
    @Output(type = F64, layout = C1)
    static final class PairTints {
        private PairTints() {}

        @Kernel
        static double apply(@Radius(0) IntWindow upper, @Radius(0) IntWindow lower) {
            int red = twoBytes(upper.at(0, 0, 0), upper.at(0, 0, 1)) + twoBytes(lower.at(0, 0, 0), lower.at(0, 0, 1));
            int green = twoBytes(upper.at(0, 0, 2), upper.at(0, 0, 0)) + twoBytes(lower.at(0, 0, 2), lower.at(0, 0, 0));
            int blue = twoBytes(upper.at(0, 0, 1), upper.at(0, 0, 2)) + twoBytes(lower.at(0, 0, 1), lower.at(0, 0, 2));
            return (red - green) * RED_UNIT + (blue - green);
        }
    }

    /** A chroma plane from tints. */
    @Filter(
            types = {U8, U16},
            layouts = C1)
    static final class TintsToChroma {
        private TintsToChroma() {}

        @Kernel
        static float apply(
                @Input(type = F64) @Radius(0) DoubleWindow tints, float neutral, float red, float blue, float highest) {
            double ofRed = Math.rint(tints.at(0, 0) * (1 / RED_UNIT));
            double ofBlue = tints.at(0, 0) - ofRed * RED_UNIT;
            return Math.min(highest, neutral + 0.25f * (red * (float) ofRed + blue * (float) ofBlue));
        }
    }

    /** Scales samples down to a depth that their type does not enforce. */
    @Filter(types = U16, layouts = C1)
    static final class ToDepth {
        private ToDepth() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, float scale, float highest) {
            return Math.min(highest, scale * in.at(0, 0));
        }
    }

    static int twoBytes(int lowOf, int highOf) {
        return (lowOf & 255) + (highOf >> 8);
    }
}
