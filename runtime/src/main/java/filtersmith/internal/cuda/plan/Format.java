package filtersmith.internal.cuda.plan;

import filtersmith.Layout;
import filtersmith.PixelType;

/** How an image's pixels are stored. */
record Format(PixelType type, Layout layout, boolean halfSize) {
    int channels() {
        return layout.channels();
    }

    int pixelBytes() {
        return channels() * type.bytes();
    }

    boolean isInteger() {
        return type.isInteger();
    }

    /** Returns the C type of a sample. */
    String sample() {
        return switch (type) {
            case U8 -> "unsigned char";
            case U16 -> "unsigned short";
            case S16 -> "short";
            case F32 -> "float";
            case F64 -> "double";
        };
    }

    /** Returns the widest access that evenly divides this many bytes, as words.cuh does. */
    static int accessFor(int bytes) {
        return bytes % 16 == 0 ? 16 : bytes % 8 == 0 ? 8 : 4;
    }

    static int ceilDiv(long dividend, long divisor) {
        return Math.toIntExact((dividend + divisor - 1) / divisor);
    }
}
