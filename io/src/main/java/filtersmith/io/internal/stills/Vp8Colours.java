package filtersmith.io.internal.stills;

import filtersmith.PixelType;
import filtersmith.io.internal.pixels.Picture;
import java.util.List;

/** Makes RGB of a lossy WebP's planes as libwebp does: with bilinear chroma, and BT.601 rounded at the same places. */
final class Vp8Colours {
    private Vp8Colours() {}

    static Picture toRgb(List<Picture> planes) {
        Picture luma = planes.get(0);
        Picture rgb = Picture.blank(PixelType.U8, luma.width(), luma.height(), 3);
        byte[] codes = luma.array();
        byte[] samples = rgb.array();
        for (int y = 0, at = 0; y < luma.height(); y++) {
            for (int x = 0; x < luma.width(); x++, at++) {
                int gray = times(codes[at] & 0xFF, 19_077);
                int u = chroma(planes.get(1), x, y);
                int v = chroma(planes.get(2), x, y);
                samples[3 * at] = toSample(gray + times(v, 26_149) - 14_234);
                samples[3 * at + 1] = toSample(gray - times(u, 6419) - times(v, 13_320) + 8708);
                samples[3 * at + 2] = toSample(gray + times(u, 33_050) - 17_685);
            }
        }
        return rgb;
    }

    private static int chroma(Picture plane, int x, int y) {
        byte[] codes = plane.array();
        int ownRow = y / 2 * plane.width();
        int otherRow = neighbour(y, plane.height()) * plane.width();
        int other = neighbour(x, plane.width());
        int near = 3 * (codes[ownRow + x / 2] & 0xFF) + (codes[ownRow + other] & 0xFF);
        int far = 3 * (codes[otherRow + x / 2] & 0xFF) + (codes[otherRow + other] & 0xFF);
        return (3 * near + far + 8) >> 4;
    }

    /** Returns the chroma sample that is second nearest to a pixel. */
    private static int neighbour(int pixel, int samples) {
        return pixel % 2 == 0 ? Math.max(0, pixel / 2 - 1) : Math.min(samples - 1, pixel / 2 + 1);
    }

    /** Takes a factor with 14 bits of fraction, and leaves 6. */
    private static int times(int code, int factor) {
        return (code * factor) >> 8;
    }

    private static byte toSample(int value) {
        return (byte) Math.max(0, Math.min(255, value >> 6));
    }
}
