package filtersmith.spi;

import static filtersmith.internal.math.FloatConstants.EXP_3;
import static filtersmith.internal.math.FloatConstants.EXP_4;
import static filtersmith.internal.math.FloatConstants.EXP_5;
import static filtersmith.internal.math.FloatConstants.EXP_6;
import static filtersmith.internal.math.FloatConstants.EXP_7;
import static filtersmith.internal.math.FloatConstants.LEAST_EXPONENT;
import static filtersmith.internal.math.FloatConstants.LN2;
import static filtersmith.internal.math.FloatConstants.LN2_HEAD;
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
import static filtersmith.internal.math.FloatConstants.ROUNDER_BITS;
import static filtersmith.spi.FloatBits.get;
import static filtersmith.spi.FloatBits.set;
import static java.lang.Math.fma;

import filtersmith.FloatMath;

/**
 * The operations of {@link FloatMath#log} and {@link FloatMath#pow}, under the same names, cut into loops that are short
 * enough to be vectorised. Those two then redo the elements that are not positive and normal, or that overflow.
 */
final class RowPowers {

    private final FloatBits bits;
    private final FloatBits otherBits;
    private final float[][] rows;

    RowPowers(FloatBits bits, FloatBits otherBits, int length) {
        this.bits = bits;
        this.otherBits = otherBits;
        this.rows = new float[5][length];
    }

    void log(float[] numbers, float[] results, int count) {
        float[] f = rows[0];
        float[] k = rows[1];
        split(numbers, f, k, count);
        startLog(f, results, count);
        finishLog(f, k, results, count);
        for (int i = 0; i < count; i++) {
            if (!isOrdinary(numbers[i])) {
                results[i] = FloatMath.log(numbers[i]);
            }
        }
    }

    void pow(float[] bases, float[] exponents, float[] results, int count) {
        float[] product = rows[0];
        float[] rest = rows[1];
        logWithRest(bases, results, rest, count);
        multiply(results, rest, exponents, product, count);
        expOfSum(product, rest, results, count);
        for (int i = 0; i < count; i++) {
            if (!(isOrdinary(bases[i]) && Math.abs(product[i]) <= -LEAST_EXPONENT)) {
                results[i] = FloatMath.pow(bases[i], exponents[i]);
            }
        }
    }

    private static boolean isOrdinary(float number) {
        return number >= Float.MIN_NORMAL && number <= Float.MAX_VALUE;
    }

    /** Each number is 2^k * (1 + f). */
    private void split(float[] numbers, float[] f, float[] k, int count) {
        splitBits(bits.of(numbers, count), otherBits.words, count);
        bits.copyTo(f, count);
        otherBits.copyTo(k, count);
        subtract(f, 1, count);
        subtract(k, ROUNDER, count);
    }

    private static void splitBits(byte[] numbers, byte[] carriers, int count) {
        for (int i = 0; i < count; i++) {
            int word = get(numbers, i);
            int k = (word - ROOT_OF_HALF_BITS) >> 23;
            set(numbers, i, word - (k << 23));
            set(carriers, i, k + ROUNDER_BITS);
        }
    }

    private static void subtract(float[] row, float amount, int count) {
        for (int i = 0; i < count; i++) {
            row[i] -= amount;
        }
    }

    private static void startLog(float[] fractions, float[] series, int count) {
        for (int i = 0; i < count; i++) {
            float f = fractions[i];
            float p = fma(fma(fma(f, LOG_10, LOG_9), f, LOG_8), f, LOG_7);
            series[i] = fma(fma(p, f, LOG_6), f, LOG_5);
        }
    }

    private static void finishLog(float[] fractions, float[] k, float[] series, int count) {
        for (int i = 0; i < count; i++) {
            float f = fractions[i];
            float p = fma(fma(fma(series[i], f, LOG_4), f, LOG_3), f, LOG_2);
            series[i] = fma(k[i], LN2, fma(p * f, f, f));
        }
    }

    private void logWithRest(float[] bases, float[] log, float[] rest, int count) {
        float[] s = rows[0];
        float[] k = rows[2];
        float[] sRest = rows[3];
        float[] cube = rows[4];
        split(bases, log, k, count);
        divide(log, s, sRest, count);
        restOfQuotient(log, s, sRest, count);
        cube(s, cube, rest, count);
        twelfth(cube, log, rest, count);
        addSeries(s, sRest, cube, rest, count);
        addOctaves(k, s, sRest, count);
        addTerm(s, sRest, log, rest, count);
        normalise(k, log, rest, count);
    }

    private static void divide(float[] f, float[] s, float[] inverses, int count) {
        for (int i = 0; i < count; i++) {
            float inverse = 1 / (2 + f[i]);
            s[i] = 2 * f[i] * inverse;
            inverses[i] = inverse;
        }
    }

    private static void restOfQuotient(float[] f, float[] s, float[] inverses, int count) {
        for (int i = 0; i < count; i++) {
            inverses[i] *= fma(-s[i], f[i], 2 * (f[i] - s[i]));
        }
    }

    private static void cube(float[] s, float[] cube, float[] rest, int count) {
        for (int i = 0; i < count; i++) {
            float x = s[i];
            float square = x * x;
            float product = square * x;
            cube[i] = product;
            rest[i] = fma(square, x, -product);
        }
        for (int i = 0; i < count; i++) {
            float x = s[i];
            rest[i] = fma(fma(x, x, -(x * x)), x, rest[i]);
        }
    }

    private static void twelfth(float[] cube, float[] term, float[] rest, int count) {
        for (int i = 0; i < count; i++) {
            float product = cube[i] * LOG_S_3;
            rest[i] = fma(rest[i], LOG_S_3, fma(cube[i], LOG_S_3, -product));
            term[i] = product;
        }
    }

    private static void addSeries(float[] s, float[] sRest, float[] cube, float[] rest, int count) {
        for (int i = 0; i < count; i++) {
            rest[i] += fma(s[i] * s[i] * 0.25f, sRest[i], sRest[i]);
        }
        for (int i = 0; i < count; i++) {
            float square = s[i] * s[i];
            float series = fma(fma(square, LOG_S_9, LOG_S_7), square, LOG_S_5);
            rest[i] = fma(cube[i], fma(series, square, LOG_S_3_REST), rest[i]);
        }
    }

    /** Turns s into the first sum, and keeps what that loses. */
    private static void addOctaves(float[] k, float[] s, float[] lost, int count) {
        for (int i = 0; i < count; i++) {
            float octaves = k[i] * LN2_HEAD;
            float first = octaves + s[i];
            lost[i] = octaves - first + s[i];
            s[i] = first;
        }
    }

    /** Turns the term into the second sum. */
    private static void addTerm(float[] first, float[] lost, float[] term, float[] rest, int count) {
        for (int i = 0; i < count; i++) {
            float second = first[i] + term[i];
            first[i] = first[i] - second + term[i];
            term[i] = second;
        }
        for (int i = 0; i < count; i++) {
            rest[i] += lost[i] + first[i];
        }
    }

    private static void normalise(float[] k, float[] second, float[] rests, int count) {
        for (int i = 0; i < count; i++) {
            float rest = fma(k[i], LN2_TAIL, rests[i]);
            float log = second[i] + rest;
            rests[i] = second[i] - log + rest;
            second[i] = log;
        }
    }

    private static void multiply(float[] log, float[] rest, float[] exponents, float[] products, int count) {
        for (int i = 0; i < count; i++) {
            float exponent = exponents[i];
            float product = log[i] * exponent;
            rest[i] = fma(rest[i], exponent, fma(log[i], exponent, -product));
            products[i] = product;
        }
    }

    private void expOfSum(float[] x, float[] rest, float[] results, int count) {
        float[] rounded = rows[2];
        float[] r = rows[3];
        reduce(x, rest, rounded, r, count);
        addTail(r, rest, count);
        raiseE(r, rest, results, count);
        raiseTwo(bits.of(rounded, count), otherBits.words, count);
        bits.copyTo(rounded, count);
        otherBits.copyTo(r, count);
        scale(results, rounded, r, count);
    }

    /** Turns the rest into the tail. */
    private static void reduce(float[] x, float[] rest, float[] rounded, float[] head, int count) {
        for (int i = 0; i < count; i++) {
            float sum = fma(x[i], LOG2_E, ROUNDER);
            head[i] = fma(sum - ROUNDER, -LN2_HEAD, x[i]);
            rounded[i] = sum;
        }
        for (int i = 0; i < count; i++) {
            rest[i] = fma(rounded[i] - ROUNDER, -LN2_TAIL, rest[i]);
        }
    }

    /** Turns the head into r, and the tail into all that the sum 1 + r lacks. */
    private static void addTail(float[] head, float[] tail, int count) {
        for (int i = 0; i < count; i++) {
            float r = head[i] + tail[i];
            float rRest = head[i] - r + tail[i];
            tail[i] = fma(rRest, r, rRest);
            head[i] = r;
        }
        for (int i = 0; i < count; i++) {
            tail[i] += 1 - (1 + head[i]) + head[i];
        }
    }

    private static void raiseE(float[] exponents, float[] lacks, float[] results, int count) {
        for (int i = 0; i < count; i++) {
            float r = exponents[i];
            float p = fma(fma(fma(r, EXP_7, EXP_6), r, EXP_5), r, EXP_4);
            results[i] = fma(fma(p, r, EXP_3), r, 0.5f);
        }
        for (int i = 0; i < count; i++) {
            float r = exponents[i];
            results[i] = 1 + r + fma(r * r, results[i], lacks[i]);
        }
    }

    /** Gives two factors, as their product may be no float. */
    private static void raiseTwo(byte[] rounded, byte[] others, int count) {
        for (int i = 0; i < count; i++) {
            int k = get(rounded, i) - ROUNDER_BITS;
            set(others, i, (k - (k >> 1) + 127) << 23);
        }
        for (int i = 0; i < count; i++) {
            set(rounded, i, (((get(rounded, i) - ROUNDER_BITS) >> 1) + 127) << 23);
        }
    }

    private static void scale(float[] results, float[] first, float[] second, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = results[i] * first[i] * second[i];
        }
    }
}
