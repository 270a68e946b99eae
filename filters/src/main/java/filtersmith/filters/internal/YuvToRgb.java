package filtersmith.filters.internal;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/**
 * The conversions from 4:2:0 frames. They know the two chroma samples only as a and b, in the order of the frame. Each
 * adds to green and to one outer channel, so the weights and {@code aFirst} cover every format and channel order.
 */
final class YuvToRgb {
    private static final int NEUTRAL = 128;
    private static final int OPAQUE = 255;

    private YuvToRgb() {}

    /** Converts three planes to colour. */
    @Filter(
            types = U8,
            layouts = {C3, C4, AC4})
    static final class PlanarYuvToRgb {
        private PlanarYuvToRgb() {}

        @Kernel
        static int apply(
                @Input(layout = C1) @Radius(0) IntWindow luma,
                @Input(layout = C1, halfSize = true) @Radius(0) IntWindow a,
                @Input(layout = C1, halfSize = true) @Radius(0) IntWindow b,
                @Channel int channel,
                int gain,
                int bias,
                int outerA,
                int greenA,
                int greenB,
                int outerB,
                boolean aFirst) {
            int chroma = chroma(a.at(0, 0), b.at(0, 0), channel, outerA, greenA, greenB, outerB, aFirst);
            return sample(luma.at(0, 0), gain, bias + chroma, channel);
        }
    }

    /** Converts luma and interleaved chroma to colour. */
    @Filter(
            types = U8,
            layouts = {C3, C4, AC4})
    static final class InterleavedYuvToRgb {
        private InterleavedYuvToRgb() {}

        @Kernel
        static int apply(
                @Input(layout = C1) @Radius(0) IntWindow luma,
                @Input(type = U16, layout = C1, halfSize = true) @Radius(0) IntWindow pairs,
                @Channel int channel,
                int gain,
                int bias,
                int outerA,
                int greenA,
                int greenB,
                int outerB,
                boolean aFirst) {
            int pair = pairs.at(0, 0);
            int chroma = chroma(pair & 255, pair >> 8, channel, outerA, greenA, greenB, outerB, aFirst);
            return sample(luma.at(0, 0), gain, bias + chroma, channel);
        }
    }

    private static int chroma(
            int a, int b, int channel, int outerA, int greenA, int greenB, int outerB, boolean aFirst) {
        int outerOfA = aFirst ? 0 : 2;
        int weightOfA = channel == 1 ? greenA : channel == outerOfA ? outerA : 0;
        int weightOfB = channel == 1 ? greenB : channel == outerOfA ? 0 : outerB;
        return weightOfA * (a - NEUTRAL) + weightOfB * (b - NEUTRAL);
    }

    private static int sample(int luma, int gain, int rest, int channel) {
        return channel == 3 ? OPAQUE : (luma * gain + rest) >> FixedPoint.BITS;
    }
}
