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
import filtersmith.library.Colours.Hsv;

/** Between RGB and hue, saturation and value. */
final class HsvConversions {
    private HsvConversions() {}

    /** Takes 0 for the usual one of the window's type. */
    private static float turn(FloatWindow in, float fullTurn) {
        return fullTurn > 0 ? fullTurn : in.white() == 1 ? 360 : in.white() + 1;
    }

    /** Gives hue, saturation and value. The last two run up to white, and a fourth channel stays. */
    @Filter(
            types = {U8, U16, S16, F32},
            layouts = {C3, C4, AC4})
    static final class RgbToHsv {
        private RgbToHsv() {}

        /** Returns the filter for hues that go round in white + 1 in integers, such as 256 in 8u, and in 360 in 32f. */
        @Factory
        static RgbToHsvFilter of() {
            return RgbToHsvFilter.create(0);
        }

        /** Returns the filter for hues that go round in {@code fullTurn}, which OpenCV's 8u do in 180. */
        @Factory
        static RgbToHsvFilter of(double fullTurn) {
            return RgbToHsvFilter.create((float) Checks.positive("fullTurn", (float) fullTurn));
        }

        @Kernel
        static Three apply(@Radius(0) FloatWindow in, float fullTurn) {
            Hsv colour = Colours.toHsv(in.at(0, 0, 0), in.at(0, 0, 1), in.at(0, 0, 2));
            float turn = turn(in, fullTurn);
            float hue = colour.hue() * (turn / 360);
            // A hue that would be stored as a full turn is red again.
            float last = in.white() == 1 ? turn : turn - 0.5f;
            return new Three(hue >= last ? 0 : hue, colour.saturation() * in.white(), colour.value());
        }

        @Kernel
        static Four keepingFourth(@Radius(0) FloatWindow in, float fullTurn) {
            return apply(in, fullTurn).withFourthOf(in);
        }
    }

    /** Undoes {@link RgbToHsvFilter}. A hue beyond a full turn goes round again. */
    @Filter(
            types = {U8, U16, S16, F32},
            layouts = {C3, C4, AC4})
    static final class HsvToRgb {
        private HsvToRgb() {}

        /** Returns the filter for hues that go round in white + 1 in integers, such as 256 in 8u, and in 360 in 32f. */
        @Factory
        static HsvToRgbFilter of() {
            return HsvToRgbFilter.create(0);
        }

        /** Returns the filter for hues that go round in {@code fullTurn}, which OpenCV's 8u do in 180. */
        @Factory
        static HsvToRgbFilter of(double fullTurn) {
            return HsvToRgbFilter.create((float) Checks.positive("fullTurn", (float) fullTurn));
        }

        @Kernel
        static Three apply(@Radius(0) FloatWindow in, float fullTurn) {
            float hue = in.at(0, 0, 0) * (360 / turn(in, fullTurn));
            return Three.of(Colours.fromHsv(new Hsv(hue, in.at(0, 0, 1) / in.white(), in.at(0, 0, 2))));
        }

        @Kernel
        static Four keepingFourth(@Radius(0) FloatWindow in, float fullTurn) {
            return apply(in, fullTurn).withFourthOf(in);
        }
    }
}
