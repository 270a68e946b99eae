package filtersmith.internal.backend;

/** The binary16 format of IEEE 754, for which Java 17 has no conversions. */
public final class Float16 {
    private static final int NAN = 0x7e00;
    private static final int INFINITY = 0x7c00;
    private static final int DROPPED_BITS = 13;

    /** What a float's exponent has more, in its place. */
    private static final int BIAS = (127 - 15) << 23;

    private Float16() {}

    /** Rounds to nearest, ties to even. Every NaN gets the canonical bits. */
    public static short round(float value) {
        float magnitude = Math.abs(value);
        int bits = Float.floatToRawIntBits(magnitude);
        int sign = (Float.floatToRawIntBits(value) >>> 16) & 0x8000;
        if (magnitude < 0x1p-14f) {
            // The last bit of 0.5 is worth as much as that of a subnormal, so the addition does the rounding.
            return (short) (sign | (Float.floatToRawIntBits(magnitude + 0.5f) - Float.floatToRawIntBits(0.5f)));
        }
        if (magnitude < 0x1p16f) {
            return (short) (sign | ((bits - BIAS + 0xfff + ((bits >> DROPPED_BITS) & 1)) >> DROPPED_BITS));
        }
        return (short) (Float.isNaN(value) ? NAN : sign | INFINITY);
    }

    public static float widen(short half) {
        int bits = half & 0x7fff;
        if (bits > INFINITY) {
            return Float.NaN;
        }
        float magnitude = bits == INFINITY
                ? Float.POSITIVE_INFINITY
                : bits < 0x400 ? bits * 0x1p-24f : Float.intBitsToFloat((bits << DROPPED_BITS) + BIAS);
        return half < 0 ? -magnitude : magnitude;
    }
}
