package filtersmith.io.internal.video;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/** The kernels from planes to RGB. Floats hold 16-bit samples with room to spare, and give the same bits everywhere. */
final class DecodingKernels {
    private DecodingKernels() {}

    /** Three planes of one size as RGB. */
    @Filter(
            types = {U8, U16},
            layouts = C3)
    static final class WholePlanesToRgb {
        private WholePlanesToRgb() {}

        @Kernel
        static float apply(
                @Input(layout = C1) @Radius(0) FloatWindow y,
                @Input(layout = C1) @Radius(0) FloatWindow u,
                @Input(layout = C1) @Radius(0) FloatWindow v,
                @Channel int channel,
                float black,
                float neutral,
                float gain,
                float redV,
                float greenU,
                float greenV,
                float blueU) {
            return gain * (y.at(0, 0) - black)
                    + tint(u.at(0, 0) - neutral, v.at(0, 0) - neutral, channel, redV, greenU, greenV, blueU);
        }
    }

    /** The planes of 4:2:0 as RGB. */
    @Filter(
            types = {U8, U16},
            layouts = C3)
    static final class HalfPlanesToRgb {
        private HalfPlanesToRgb() {}

        @Kernel
        static float apply(
                @Input(layout = C1) @Radius(0) FloatWindow y,
                @Input(layout = C1, halfSize = true) @Radius(0) FloatWindow u,
                @Input(layout = C1, halfSize = true) @Radius(0) FloatWindow v,
                @Channel int channel,
                float black,
                float neutral,
                float gain,
                float redV,
                float greenU,
                float greenV,
                float blueU) {
            return gain * (y.at(0, 0) - black)
                    + tint(u.at(0, 0) - neutral, v.at(0, 0) - neutral, channel, redV, greenU, greenV, blueU);
        }
    }

    /** Gives each pixel the chroma sample of its block. */
    @Filter(
            types = {U8, U16},
            layouts = C1)
    static final class SpreadChroma {
        private SpreadChroma() {}

        @Kernel
        static int apply(IntSampler in, @X int x, @Y int y, int shiftX, int shiftY) {
            return in.at(x >> shiftX, y >> shiftY);
        }
    }

    static float tint(float u, float v, int channel, float redV, float greenU, float greenV, float blueU) {
        float ofU = channel == 0 ? 0 : channel == 1 ? greenU : blueU;
        float ofV = channel == 0 ? redV : channel == 1 ? greenV : 0;
        return ofU * u + ofV * v;
    }
}
