package filtersmith.spi;

import static filtersmith.internal.math.FloatConstants.EXP_ROUNDER;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_2;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_3;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_4;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_5;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_6;
import static filtersmith.internal.math.FloatConstants.LEAST_EXPONENT;
import static filtersmith.internal.math.FloatConstants.LN2;
import static filtersmith.internal.math.FloatConstants.LN2_REST;
import static filtersmith.internal.math.FloatConstants.LOG2_E;
import static java.lang.Math.fma;

import filtersmith.FloatMath;

/** Computes {@link FloatMath#exp} of whole rows, bit for bit, in loops that the JIT compiler vectorises. */
final class RowExp {

    /** Above this, every result is infinity. */
    private static final float GREATEST = 89;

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
            out[i] = Math.min(Math.max(in[i], LEAST_EXPONENT), GREATEST);
        }
    }

    private static void round(float[] x, float[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            shifted[i] = fma(x[i], LOG2_E * 0x1p-25f, EXP_ROUNDER);
        }
    }

    private static void reduce(float[] x, float[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            float k = shifted[i] - EXP_ROUNDER;
            x[i] = fma(k, -LN2_REST * 0x1p25f, fma(k, -LN2 * 0x1p25f, x[i]));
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
            float p = fma(fma(fma(r, HALF_EXP_6, HALF_EXP_5), r, HALF_EXP_4), r, HALF_EXP_3);
            float root = fma(fma(fma(p, r, HALF_EXP_2), r, 0.5f), r, 1) * powers[i];
            rests[i] = root * root;
        }
    }
}
