package filtersmith.spi;

import static java.lang.Math.fma;

import filtersmith.FloatMath;

/** Computes {@link FloatMath#exp} of whole rows, bit for bit, in loops that the JIT compiler vectorises. */
final class RowExp {
    /** Beyond these, every result is 0 or infinity. */
    static final float LEAST = -104;

    private static final float GREATEST = 89;

    /** Adding this to k / 2^24 rounds k, and leaves k - 65 in the last bits. */
    private static final float ROUNDER = 1 - 65 * 0x1p-24f;

    private RowExp() {}

    /** Takes two spare rows after the results. */
    static void apply(float[] exponents, float[] results, float[] powers, FloatBits bits, int count) {
        limit(exponents, results, count);
        round(results, powers, count);
        reduce(results, powers, count);
        raiseTwo(bits.of(powers, count), count);
        bits.copyTo(powers, count);
        finish(results, powers, count);
    }

    private static void limit(float[] in, float[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = Math.min(Math.max(in[i], LEAST), GREATEST);
        }
    }

    private static void round(float[] x, float[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            shifted[i] = fma(x[i], 1.442695f * 0x1p-25f, ROUNDER);
        }
    }

    private static void reduce(float[] x, float[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            float k = shifted[i] - ROUNDER;
            x[i] = fma(k, 1.9046542e-9f * 0x1p25f, fma(k, -0.6931472f * 0x1p25f, x[i]));
        }
    }

    private static void raiseTwo(byte[] bits, int count) {
        for (int i = 0; i < count; i++) {
            FloatBits.set(bits, i, (FloatBits.get(bits, i) << 23) + ((127 + 65) << 23));
        }
    }

    /** The result is the square of 2^k * exp(r / 2). */
    private static void finish(float[] rests, float[] powers, int count) {
        for (int i = 0; i < count; i++) {
            float r = rests[i];
            float p = fma(fma(fma(r, 2.1596023e-5f, 2.6152068e-4f), r, 0.002604266f), r, 0.020833151f);
            float root = fma(fma(fma(p, r, 0.124999985f), r, 0.5f), r, 1) * powers[i];
            rests[i] = root * root;
        }
    }
}
