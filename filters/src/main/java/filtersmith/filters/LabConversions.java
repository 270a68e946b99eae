package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.filters.WholePixels.Four;
import filtersmith.filters.WholePixels.Three;
import filtersmith.library.Colours;
import filtersmith.library.Colours.Lab;
import filtersmith.library.Colours.Rgb;

/** Between sRGB and CIE L*a*b*. */
final class LabConversions {
    private LabConversions() {}

    /** How a pixel type stores Lab, which for integers is as ICC profiles do. */
    private record Coding(float perLightness, float perColour, float neutral) {
        static Coding of(FloatWindow in) {
            float white = in.white();
            return white == 1 ? new Coding(1, 1, 0) : new Coding(white / 100, white / 255, 128 * white / 255);
        }
    }

    /** Gives the L*a*b* of sRGB under D65. In 32f, lightness runs to 100 and gray has an a and a b of 0. In 8u, lightness
     * runs to 255 and 128 is added to a and b; 16u and 16s scale that to their white. A fourth channel stays. */
    @Filter(
            types = {U8, U16, S16, F32},
            layouts = {C3, C4, AC4})
    static final class RgbToLab {
        private RgbToLab() {}

        @Kernel
        static Three apply(@Radius(0) FloatWindow in) {
            Lab colour = Colours.toLab(Rgb.of(in));
            Coding coding = Coding.of(in);
            return new Three(
                    colour.lightness() * coding.perLightness(),
                    Math.fma(colour.a(), coding.perColour(), coding.neutral()),
                    Math.fma(colour.b(), coding.perColour(), coding.neutral()));
        }

        @Kernel
        static Four keepingFourth(@Radius(0) FloatWindow in) {
            return apply(in).withFourthOf(in);
        }
    }

    /** Undoes {@link RgbToLabFilter}. In 32f, colours that sRGB lacks lie outside 0 to 1. */
    @Filter(
            types = {U8, U16, S16, F32},
            layouts = {C3, C4, AC4})
    static final class LabToRgb {
        private LabToRgb() {}

        @Kernel
        static Three apply(@Radius(0) FloatWindow in) {
            Coding coding = Coding.of(in);
            Lab colour = new Lab(
                    in.at(0, 0, 0) / coding.perLightness(),
                    (in.at(0, 0, 1) - coding.neutral()) * (1 / coding.perColour()),
                    (in.at(0, 0, 2) - coding.neutral()) * (1 / coding.perColour()));
            return Three.of(Colours.fromLab(colour).times(in.white()));
        }

        @Kernel
        static Four keepingFourth(@Radius(0) FloatWindow in) {
            return apply(in).withFourthOf(in);
        }
    }
}
