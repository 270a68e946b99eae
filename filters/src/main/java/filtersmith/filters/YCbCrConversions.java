package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.filters.WholePixels.Four;
import filtersmith.filters.WholePixels.Three;
import filtersmith.library.Colours;
import filtersmith.library.Colours.LumaShares;
import filtersmith.library.Colours.Rgb;
import filtersmith.library.Colours.YCbCr;

/** Between RGB and luma with two chroma channels of the same size. */
final class YCbCrConversions {
    private YCbCrConversions() {}

    private static LumaShares sharesOf(YuvMatrix matrix) {
        return new LumaShares(
                (float) matrix.redShare, (float) matrix.blueShare, (float) matrix.redPerV, (float) matrix.bluePerU);
    }

    /** How a pixel type stores luma and chroma that are in its own unit. */
    private record Coding(float black, float perLuma, float neutral, float perChroma) {
        static Coding of(FloatWindow in, YuvRange range) {
            float white = in.white();
            float neutral = white == 1 ? 0.5f : (white + 1) / 2;
            // Deeper video shifts the 8-bit codes left.
            float code = white == 1 ? 1f / 255 : (white + 1) / 256;
            return switch (range) {
                case FULL -> new Coding(0, 1, neutral, 1);
                case LIMITED -> new Coding(16 * code, 219 * code / white, neutral, 224 * code / white);
            };
        }
    }

    /**
     * Gives Y, Cb and Cr, in that order. Gray has a chroma of 128 in 8u, 32768 in 16u, 16384 in 16s
     * and 0.5 in 32f. A fourth channel stays.
     */
    @Filter(
            types = {U8, U16, S16, F32},
            layouts = {C3, C4, AC4})
    static final class RgbToYCbCr {
        private RgbToYCbCr() {}

        /** Returns the filter for JPEG's YCbCr: BT.601 in full range. */
        @Factory
        static RgbToYCbCrFilter of() {
            return of(YuvMatrix.BT601, YuvRange.FULL);
        }

        /** Returns the filter for any matrix and range. */
        @Factory
        static RgbToYCbCrFilter of(YuvMatrix matrix, YuvRange range) {
            return RgbToYCbCrFilter.create(sharesOf(matrix), range);
        }

        @Kernel
        static Three apply(@Radius(0) FloatWindow in, LumaShares shares, YuvRange range) {
            YCbCr colour = Colours.toYCbCr(new Rgb(in.at(0, 0, 0), in.at(0, 0, 1), in.at(0, 0, 2)), shares);
            Coding coding = Coding.of(in, range);
            return new Three(
                    Math.fma(colour.luma(), coding.perLuma(), coding.black()),
                    Math.fma(colour.cb(), coding.perChroma(), coding.neutral()),
                    Math.fma(colour.cr(), coding.perChroma(), coding.neutral()));
        }

        @Kernel
        static Four keepingFourth(@Radius(0) FloatWindow in, LumaShares shares, YuvRange range) {
            return apply(in, shares, range).withFourthOf(in);
        }
    }

    /** Undoes {@link RgbToYCbCrFilter}. */
    @Filter(
            types = {U8, U16, S16, F32},
            layouts = {C3, C4, AC4})
    static final class YCbCrToRgb {
        private YCbCrToRgb() {}

        /** Returns the filter for JPEG's YCbCr: BT.601 in full range. */
        @Factory
        static YCbCrToRgbFilter of() {
            return of(YuvMatrix.BT601, YuvRange.FULL);
        }

        /** Returns the filter for any matrix and range. */
        @Factory
        static YCbCrToRgbFilter of(YuvMatrix matrix, YuvRange range) {
            return YCbCrToRgbFilter.create(sharesOf(matrix), range);
        }

        @Kernel
        static Three apply(@Radius(0) FloatWindow in, LumaShares shares, YuvRange range) {
            Coding coding = Coding.of(in, range);
            YCbCr colour = new YCbCr(
                    (in.at(0, 0, 0) - coding.black()) * (1 / coding.perLuma()),
                    (in.at(0, 0, 1) - coding.neutral()) * (1 / coding.perChroma()),
                    (in.at(0, 0, 2) - coding.neutral()) * (1 / coding.perChroma()));
            return Three.of(Colours.fromYCbCr(colour, shares));
        }

        @Kernel
        static Four keepingFourth(@Radius(0) FloatWindow in, LumaShares shares, YuvRange range) {
            return apply(in, shares, range).withFourthOf(in);
        }
    }
}
