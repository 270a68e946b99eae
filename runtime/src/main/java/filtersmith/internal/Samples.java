package filtersmith.internal;

import filtersmith.PixelType;

/** The values that each pixel type holds. */
public final class Samples {
    private Samples() {}

    public static boolean isInteger(PixelType type) {
        return type != PixelType.F32 && type != PixelType.F64;
    }

    /** Returns the least value of an integer type. */
    public static int lowest(PixelType type) {
        return type == PixelType.S16 ? Short.MIN_VALUE : 0;
    }

    /** Returns the greatest value of an integer type. */
    public static int highest(PixelType type) {
        return lowest(type) + (1 << (8 * type.bytes())) - 1;
    }

    /** Returns what a sample holds after this value is stored in it. */
    public static double stored(double value, PixelType type) {
        return switch (type) {
            case F64 -> value;
            case F32 -> (float) value;
            case U8, U16, S16 -> Math.max(lowest(type), Math.min(highest(type), (int) Math.rint(value)));
        };
    }
}
