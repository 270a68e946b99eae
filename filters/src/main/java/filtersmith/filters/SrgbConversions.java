package filtersmith.filters;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.library.Colours;

/** Between sRGB and linear light. Channels share no work, so back ends can put these into tables. */
final class SrgbConversions {
    private SrgbConversions() {}

    /** Gives the light that sRGB samples stand for. A fourth channel stays. Linear 8u has few dark shades, so convert to
     * 16u or 32f first. */
    @Filter(types = {U8, U16, S16, F32})
    static final class SrgbToLinear {
        private SrgbToLinear() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @Channel int channel) {
            return channel == 3 ? in.at(0, 0) : Colours.toLinear(in.at(0, 0) / in.white()) * in.white();
        }
    }

    /** Undoes {@link SrgbToLinearFilter}. */
    @Filter(types = {U8, U16, S16, F32})
    static final class LinearToSrgb {
        private LinearToSrgb() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @Channel int channel) {
            return channel == 3 ? in.at(0, 0) : Colours.toSrgb(in.at(0, 0) / in.white()) * in.white();
        }
    }
}
