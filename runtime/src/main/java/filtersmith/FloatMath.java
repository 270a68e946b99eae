package filtersmith;

import static filtersmith.internal.math.FloatConstants.EXP_3;
import static filtersmith.internal.math.FloatConstants.EXP_4;
import static filtersmith.internal.math.FloatConstants.EXP_5;
import static filtersmith.internal.math.FloatConstants.EXP_6;
import static filtersmith.internal.math.FloatConstants.EXP_7;
import static filtersmith.internal.math.FloatConstants.EXP_ROUNDER;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_2;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_3;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_4;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_5;
import static filtersmith.internal.math.FloatConstants.HALF_EXP_6;
import static filtersmith.internal.math.FloatConstants.LEAST_EXPONENT;
import static filtersmith.internal.math.FloatConstants.LN2;
import static filtersmith.internal.math.FloatConstants.LN2_HEAD;
import static filtersmith.internal.math.FloatConstants.LN2_REST;
import static filtersmith.internal.math.FloatConstants.LN2_TAIL;
import static filtersmith.internal.math.FloatConstants.LOG2_E;
import static filtersmith.internal.math.FloatConstants.LOG_10;
import static filtersmith.internal.math.FloatConstants.LOG_2;
import static filtersmith.internal.math.FloatConstants.LOG_3;
import static filtersmith.internal.math.FloatConstants.LOG_4;
import static filtersmith.internal.math.FloatConstants.LOG_5;
import static filtersmith.internal.math.FloatConstants.LOG_6;
import static filtersmith.internal.math.FloatConstants.LOG_7;
import static filtersmith.internal.math.FloatConstants.LOG_8;
import static filtersmith.internal.math.FloatConstants.LOG_9;
import static filtersmith.internal.math.FloatConstants.LOG_S_3;
import static filtersmith.internal.math.FloatConstants.LOG_S_3_REST;
import static filtersmith.internal.math.FloatConstants.LOG_S_5;
import static filtersmith.internal.math.FloatConstants.LOG_S_7;
import static filtersmith.internal.math.FloatConstants.LOG_S_9;
import static filtersmith.internal.math.FloatConstants.ROOT_OF_HALF_BITS;
import static filtersmith.internal.math.FloatConstants.ROUNDER;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static java.lang.Math.fma;

/**
 * Elementary functions in {@code float}, for kernels. They give the same bits on every back end, and spare a GPU the
 * doubles of {@link Math}. NaN, the infinities and the zeros give what {@code Math} gives.
 */
// float_math.cuh does the same operations, each of which IEEE 754 defines exactly. The polynomials are minimax fits of
// the relative error, with their coefficients rounded one at a time.
public final class FloatMath {

    private static final float HALF_PI = 1.5707964f;
    private static final float HALF_PI_REST = -4.371139e-8f;

    private FloatMath() {}

    /** Returns e to the power of {@code x}, within 3 ulps. */
    public static float exp(float x) {
        if (x < LEAST_EXPONENT) {
            return 0;
        }
        // The result is (2^k * exp(r / 2))^2, so that one multiplication does all overflow and underflow. The floats
        // below 1 are 2^-24 apart: there the sum rounds k, and a GPU limits it to 65 for free.
        float shifted = fma(x, LOG2_E * 0x1p-25f, EXP_ROUNDER);
        float limited = shifted < 1 ? shifted : 1;
        float k = limited - EXP_ROUNDER;
        float r = fma(k, -LN2_REST * 0x1p25f, fma(k, -LN2 * 0x1p25f, x));
        float p = fma(r, HALF_EXP_6 * 0x1p65f, HALF_EXP_5 * 0x1p65f);
        p = fma(p, r, HALF_EXP_4 * 0x1p65f);
        p = fma(p, r, HALF_EXP_3 * 0x1p65f);
        p = fma(p, r, HALF_EXP_2 * 0x1p65f);
        p = fma(fma(p, r, 0x1p64f), r, 0x1p65f);
        // This adds k - 65 to the exponent, which is nothing for NaN and infinity.
        float root = intBitsToFloat(floatToRawIntBits(p) + (floatToRawIntBits(limited) << 23));
        return root * root;
    }

    /** Returns the natural logarithm, within 1 ulp. */
    public static float log(float x) {
        if (!(x > 0 && x < Float.POSITIVE_INFINITY)) {
            return logAtEdge(x);
        }
        int bits = normalBits(x);
        int k = (bits - ROOT_OF_HALF_BITS) >> 23;
        float f = intBitsToFloat(bits - (k << 23)) - 1;
        float p = fma(f, LOG_10, LOG_9);
        p = fma(p, f, LOG_8);
        p = fma(p, f, LOG_7);
        p = fma(p, f, LOG_6);
        p = fma(p, f, LOG_5);
        p = fma(p, f, LOG_4);
        p = fma(p, f, LOG_3);
        p = fma(p, f, LOG_2);
        return fma((float) k, LN2, fma(p * f, f, f));
    }

    private static float logAtEdge(float x) {
        return x == 0 ? Float.NEGATIVE_INFINITY : x > 0 ? x : Float.NaN;
    }

    /** Returns the bits that a positive number would have if exponents could be negative. */
    private static int normalBits(float x) {
        return x < Float.MIN_NORMAL ? floatToRawIntBits(x * 0x1p23f) - (23 << 23) : floatToRawIntBits(x);
    }

    /**
     * Returns {@code base} to the power of {@code exponent}, within 1 ulp. A power of whole numbers is exact if a float
     * can hold it. A negative base needs a whole exponent.
     */
    public static float pow(float base, float exponent) {
        float size = Math.abs(base);
        boolean isOrdinary = size > 0 && size < Float.POSITIVE_INFINITY;
        float power = isOrdinary ? positivePow(size, exponent) : expOfSum(logAtEdge(size) * exponent, 0);
        if (floatToRawIntBits(base) < 0) {
            if (exponent != Math.rint(exponent)) {
                return isOrdinary ? Float.NaN : power;
            }
            power = exponent * 0.5f != Math.rint(exponent * 0.5f) ? -power : power;
        }
        return exponent == 0 ? 1 : power;
    }

    /** The exponent magnifies the logarithm's error, so each step keeps what it rounded away, as a rest. */
    private static float positivePow(float base, float exponent) {
        int bits = normalBits(base);
        int k = (bits - ROOT_OF_HALF_BITS) >> 23;
        float f = intBitsToFloat(bits - (k << 23)) - 1;
        // log(1 + f) = s + s^3 / 12 + ..., where s = 2f / (2 + f).
        float inverse = 1 / (2 + f);
        float s = 2 * f * inverse;
        float sRest = fma(-s, f, 2 * (f - s)) * inverse;
        float square = s * s;
        float cube = square * s;
        float cubeRest = fma(fma(s, s, -square), s, fma(square, s, -cube));
        float term = cube * LOG_S_3;
        float rest = fma(cubeRest, LOG_S_3, fma(cube, LOG_S_3, -term));
        float series = fma(fma(fma(square, LOG_S_9, LOG_S_7), square, LOG_S_5), square, LOG_S_3_REST);
        rest = fma(cube, series, rest + fma(square * 0.25f, sRest, sRest));
        float octaves = (float) k * LN2_HEAD;
        float first = octaves + s;
        float second = first + term;
        rest = fma((float) k, LN2_TAIL, rest + ((octaves - first + s) + (first - second + term)));
        float log = second + rest;
        float product = log * exponent;
        return expOfSum(product, fma(second - log + rest, exponent, fma(log, exponent, -product)));
    }

    private static float expOfSum(float x, float xRest) {
        if (!(Math.abs(x) <= -LEAST_EXPONENT)) {
            return x < 0 ? 0 : x * Float.POSITIVE_INFINITY;
        }
        float rounded = fma(x, LOG2_E, ROUNDER);
        float head = fma(rounded - ROUNDER, -LN2_HEAD, x);
        float tail = fma(rounded - ROUNDER, -LN2_TAIL, xRest);
        float r = head + tail;
        float rRest = head - r + tail;
        float p = fma(r, EXP_7, EXP_6);
        p = fma(p, r, EXP_5);
        p = fma(p, r, EXP_4);
        p = fma(fma(p, r, EXP_3), r, 0.5f);
        float linear = 1 + r;
        float power = linear + fma(r * r, p, fma(rRest, r, rRest) + (1 - linear + r));
        int k = floatToRawIntBits(rounded) - floatToRawIntBits(ROUNDER);
        return power * intBitsToFloat(((k >> 1) + 127) << 23) * intBitsToFloat((k - (k >> 1) + 127) << 23);
    }

    /** Returns the sine of an angle in radians, within 2 ulps however large that is. */
    public static float sin(float angle) {
        return turnedSin(angle, 0);
    }

    /** Returns the cosine of an angle in radians, within 2 ulps however large that is. */
    public static float cos(float angle) {
        return turnedSin(angle, 1);
    }

    private static float turnedSin(float angle, int quarters) {
        if (Math.abs(angle) > 0x1p15f) {
            return turnedSinOfLarge(angle, quarters);
        }
        float rounded = fma(angle, 0.63661975f, ROUNDER);
        float k = rounded - ROUNDER;
        // All three parts of pi / 2 are positive, which keeps the sign of -0.
        float r = fma(k, -5.3903025e-15f, fma(k, -7.5497894e-8f, fma(k, -1.5707963f, angle)));
        return turnedSinOfSmall(r, floatToRawIntBits(rounded) + quarters);
    }

    /** Multiplies by the 96 bits of 2 / pi that decide the fraction of a turn, as Payne and Hanek do. */
    private static float turnedSinOfLarge(float angle, int quarters) {
        int bits = floatToRawIntBits(angle);
        int skipped = ((bits >> 23) & 0xff) - 120;
        long first = skipped < 64 ? 0xa2f9836eL : skipped < 128 ? 0x4e441529fc2757d1L : 0xf534ddc0db629599L;
        long second = skipped < 64 ? 0x4e441529fc2757d1L : skipped < 128 ? 0xf534ddc0db629599L : 0x3c439041fe5163abL;
        long third = skipped < 64 ? 0xf534ddc0db629599L : 0x3c439041fe5163abL;
        int shift = skipped & 63;
        long high = (first << shift) | (second >>> 1 >>> (63 - shift));
        long low = ((second << shift) | (third >>> 1 >>> (63 - shift))) >>> 32;
        long digits = (bits & 0x7fffff) | 0x800000;
        long size = digits * high + ((digits * low) >>> 32);
        long turn = bits < 0 ? -size : size;
        long fraction = turn << 2 >> 2;
        float head = (float) fraction;
        float tail = (float) (fraction - (long) head);
        float r = fma(head, HALF_PI, fma(head, HALF_PI_REST, tail * HALF_PI)) * 0x1p-62f;
        // The product is NaN for an infinite angle.
        return turnedSinOfSmall(r + angle * 0, (int) ((turn - fraction) >>> 62) + quarters);
    }

    private static float turnedSinOfSmall(float r, int quarters) {
        float z = r * r;
        // Adding 0 keeps the sign of -0 in the next step.
        float sin = fma(fma(z, r, 0), fma(fma(z, -1.9506847e-4f, 0.008332102f), z, -0.16666654f), r);
        float cos = fma(fma(fma(fma(z, 2.4430668e-5f, -0.0013887301f), z, 0.041666646f), z, -0.5f), z, 1);
        return intBitsToFloat(floatToRawIntBits((quarters & 1) == 0 ? sin : cos) ^ ((quarters & 2) << 30));
    }

    /** Returns the angle of the point (x, y), from -pi to pi, within 2 ulps. */
    public static float atan2(float y, float x) {
        float across = Math.abs(x);
        float up = Math.abs(y);
        boolean isSteep = up > across;
        float ratio = (isSteep ? across : up) / (isSteep ? up : across);
        float t = up != across ? ratio : up == 0 ? 0 : 1;
        float z = t * t;
        float p = fma(z, 0.002975537f, -0.016585084f);
        p = fma(p, z, 0.04356009f);
        p = fma(p, z, -0.07581154f);
        p = fma(p, z, 0.10679223f);
        p = fma(p, z, -0.14214285f);
        p = fma(p, z, 0.19994147f);
        p = fma(p, z, -0.33333167f);
        float small = fma(p * z, t, t);
        boolean isLeft = floatToRawIntBits(x) < 0;
        float quarters = isSteep ? 1 : isLeft ? 2 : 0;
        return Math.copySign(
                fma(quarters, HALF_PI, fma(quarters, HALF_PI_REST, isSteep == isLeft ? small : -small)), y);
    }
}
