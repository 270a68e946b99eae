package filtersmith.spi;

import static filtersmith.spi.FloatBits.CARRIER;
import static filtersmith.spi.FloatBits.CARRIER_BITS;
import static filtersmith.spi.FloatBits.get;
import static filtersmith.spi.FloatBits.set;
import static java.lang.Math.fma;

import filtersmith.FloatMath;

/**
 * The operations of {@link FloatMath#log} and {@link FloatMath#pow}, under the same names, cut into loops that are short
 * enough to be vectorised. Those two then redo the elements that are not positive and normal, or that overflow.
 */
final class RowPowers {
    private static final int ROOT_OF_HALF_BITS = 0x3f3504f3;
    private static final float LN2_HEAD = 0x1.62e4p-1f;
    private static final float LN2_TAIL = 1.4286068e-6f;
    private static final float TWELFTH = 0.083333336f;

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
            if (!(isOrdinary(bases[i]) && Math.abs(product[i]) <= -RowExp.LEAST)) {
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
        subtract(k, CARRIER, count);
    }

    private static void splitBits(byte[] numbers, byte[] carriers, int count) {
        for (int i = 0; i < count; i++) {
            int word = get(numbers, i);
            int k = (word - ROOT_OF_HALF_BITS) >> 23;
            set(numbers, i, word - (k << 23));
            set(carriers, i, k + CARRIER_BITS);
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
            float p = fma(fma(fma(f, -0.07622613f, 0.12916344f), f, -0.13248456f), f, 0.14180441f);
            series[i] = fma(fma(p, f, -0.16608322f), f, 0.20002016f);
        }
    }

    private static void finishLog(float[] fractions, float[] k, float[] series, int count) {
        for (int i = 0; i < count; i++) {
            float f = fractions[i];
            float p = fma(fma(fma(series[i], f, -0.25001612f), f, 0.33333325f), f, -0.49999988f);
            series[i] = fma(k[i], 0.6931472f, fma(p * f, f, f));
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
            float product = cube[i] * TWELFTH;
            rest[i] = fma(rest[i], TWELFTH, fma(cube[i], TWELFTH, -product));
            term[i] = product;
        }
    }

    private static void addSeries(float[] s, float[] sRest, float[] cube, float[] rest, int count) {
        for (int i = 0; i < count; i++) {
            rest[i] += fma(s[i] * s[i] * 0.25f, sRest[i], sRest[i]);
        }
        for (int i = 0; i < count; i++) {
            float square = s[i] * s[i];
            float series = fma(fma(square, 4.5741475e-4f, 0.0022302414f), square, 0.012500048f);
            rest[i] = fma(cube[i], fma(series, square, -2.483527e-9f), rest[i]);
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
            float sum = fma(x[i], 1.442695f, CARRIER);
            head[i] = fma(sum - CARRIER, -LN2_HEAD, x[i]);
            rounded[i] = sum;
        }
        for (int i = 0; i < count; i++) {
            rest[i] = fma(rounded[i] - CARRIER, -LN2_TAIL, rest[i]);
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
            float p = fma(fma(fma(r, 1.9740273e-4f, 0.0013935084f), r, 0.00833357f), r, 0.041666463f);
            results[i] = fma(fma(p, r, 0.16666666f), r, 0.5f);
        }
        for (int i = 0; i < count; i++) {
            float r = exponents[i];
            results[i] = 1 + r + fma(r * r, results[i], lacks[i]);
        }
    }

    /** Gives two factors, as their product may be no float. */
    private static void raiseTwo(byte[] rounded, byte[] others, int count) {
        for (int i = 0; i < count; i++) {
            int k = get(rounded, i) - CARRIER_BITS;
            set(others, i, (k - (k >> 1) + 127) << 23);
        }
        for (int i = 0; i < count; i++) {
            set(rounded, i, (((get(rounded, i) - CARRIER_BITS) >> 1) + 127) << 23);
        }
    }

    private static void scale(float[] results, float[] first, float[] second, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = results[i] * first[i] * second[i];
        }
    }
}
