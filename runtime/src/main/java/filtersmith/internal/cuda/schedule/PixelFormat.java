package filtersmith.internal.cuda.schedule;

import filtersmith.Layout;
import filtersmith.PixelType;

/** How an image's pixels are stored. */
public record PixelFormat(PixelType type, Layout layout, boolean halfSize) {
    public int channels() {
        return layout.channels();
    }

    int pixelBytes() {
        return channels() * type.bytes();
    }

    /** Returns whether a pixel of several samples is as large as one access. */
    boolean isOneAccess() {
        return channels() == 4 && pixelBytes() <= 16;
    }

    /** Returns how many pixels of the output lie along one of its own. */
    int scale() {
        return halfSize ? 2 : 1;
    }

    public Scalar sample() {
        return Scalar.of(type);
    }

    /** Returns the widest access that evenly divides this many bytes, as words.cuh does. */
    static int accessFor(int bytes) {
        return bytes % 16 == 0 ? 16 : bytes % 8 == 0 ? 8 : 4;
    }

    public static int ceilDiv(long dividend, long divisor) {
        return Math.toIntExact((dividend + divisor - 1) / divisor);
    }
}
