package filtersmith.npp.internal;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** NPP's colour conversions. The constants, the order of the operations and the truncation all decide the last bit. */
final class YuvKernels {
    private YuvKernels() {}

    /** Three planes of analogue YUV in full range. */
    @Filter(types = U8, layouts = C1)
    @Output(layout = C3)
    static final class NppYuv420 {
        private NppYuv420() {}

        @Kernel
        static int apply(
                @Radius(0) IntWindow y,
                @Input(halfSize = true) @Radius(0) IntWindow u,
                @Input(halfSize = true) @Radius(0) IntWindow v,
                @Channel int channel,
                boolean blueFirst) {
            return analogue(y.at(0, 0), u.at(0, 0) - 128, v.at(0, 0) - 128, channel, blueFirst);
        }
    }

    /** Two planes of analogue YUV in full range. */
    @Filter(types = U8, layouts = C1)
    @Output(layout = C3)
    static final class NppNv12 {
        private NppNv12() {}

        @Kernel
        static int apply(
                @Radius(0) IntWindow y,
                @Input(type = U16, halfSize = true) @Radius(0) IntWindow uv,
                @Channel int channel,
                boolean blueFirst) {
            int pair = uv.at(0, 0);
            return analogue(y.at(0, 0), (pair & 255) - 128, (pair >> 8) - 128, channel, blueFirst);
        }
    }

    /** Three planes of BT.601 in limited range. */
    @Filter(types = U8, layouts = C1)
    @Output(layout = C3)
    static final class NppYCbCr420 {
        private NppYCbCr420() {}

        @Kernel
        static int apply(
                @Radius(0) IntWindow y,
                @Input(halfSize = true) @Radius(0) IntWindow cb,
                @Input(halfSize = true) @Radius(0) IntWindow cr,
                @Channel int channel,
                boolean blueFirst) {
            float luma = 1.164f * (y.at(0, 0) - 16);
            float u = cb.at(0, 0) - 128;
            float v = cr.at(0, 0) - 128;
            if (channel == 1) {
                return (int) Math.fma(-0.392f, u, Math.fma(-0.813f, v, luma));
            }
            return (int) ((channel == 0) == blueFirst ? Math.fma(2.017f, u, luma) : Math.fma(1.596f, v, luma));
        }
    }

    private static int analogue(float y, float u, float v, int channel, boolean blueFirst) {
        if (channel == 1) {
            return (int) Math.fma(-0.58060f, v, Math.fma(-0.39465f, u, y));
        }
        return (int) ((channel == 0) == blueFirst ? Math.fma(2.03211f, u, y) : Math.fma(1.13983f, v, y));
    }
}
