package filtersmith.internal.cpu.rows;

/**
 * Turns floats into ints, and doubles into longs, that sort in the same order, with -0 below +0. A minimum, maximum or
 * median then needs no special cases: NaN takes the extreme key that loses, and both extremes decode to NaN.
 */
public final class SortKeys {
    private SortKeys() {}

    static void encode(Object samples, Object keys, int count, boolean nanLast) {
        if (samples instanceof float[] floats) {
            int[] out = (int[]) keys;
            int nan = nanLast ? Integer.MAX_VALUE : Integer.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                out[i] = Float.isNaN(floats[i]) ? nan : flip(Float.floatToRawIntBits(floats[i]));
            }
        } else {
            double[] doubles = (double[]) samples;
            long[] out = (long[]) keys;
            long nan = nanLast ? Long.MAX_VALUE : Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                out[i] = Double.isNaN(doubles[i]) ? nan : flip(Double.doubleToRawLongBits(doubles[i]));
            }
        }
    }

    public static Object decode(Object keys, Object samples, int count) {
        if (keys instanceof int[] ints) {
            float[] out = (float[]) samples;
            for (int i = 0; i < count; i++) {
                float sample = Float.intBitsToFloat(flip(ints[i]));
                out[i] = Float.isNaN(sample) ? Float.NaN : sample;
            }
        } else {
            long[] longs = (long[]) keys;
            double[] out = (double[]) samples;
            for (int i = 0; i < count; i++) {
                double sample = Double.longBitsToDouble(flip(longs[i]));
                out[i] = Double.isNaN(sample) ? Double.NaN : sample;
            }
        }
        return samples;
    }

    private static int flip(int bits) {
        return bits ^ ((bits >> 31) >>> 1);
    }

    private static long flip(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
