package filtersmith.spi;

import static filtersmith.spi.FloatBits.get;
import static filtersmith.spi.FloatBits.set;

import java.util.Arrays;

/** Compares rows of floats, and chooses between them, by their bits. */
final class RowConditions {
    private static final int INFINITY = 0x7F80_0000;

    private final FloatBits bits;
    private final FloatBits otherBits;
    private final float[] spare;
    private final float[] zeros;

    RowConditions(FloatBits bits, FloatBits otherBits, float[] spare) {
        this.bits = bits;
        this.otherBits = otherBits;
        this.spare = spare;
        this.zeros = new float[spare.length];
    }

    void isNegative(float[] numbers, int[] results, int count) {
        isNegative(bits.of(numbers, count), results, count);
    }

    /** Counted from the negative float nearest to 0, the others follow up to the infinity. */
    private static void isNegative(byte[] numbers, int[] results, int count) {
        for (int i = 0; i < count; i++) {
            int rank = get(numbers, i) + Integer.MAX_VALUE;
            results[i] = (~rank & (rank - INFINITY)) >> 31;
        }
    }

    /** The difference is NaN for equal infinities too, so a row with one that is not finite takes the plain loop. */
    void isAtMost(float[] a, float[] b, int[] results, int count) {
        subtract(b, a, spare, count);
        isNotNegative(bits.of(spare, count), results, count);
        if (!areFinite(spare, count)) {
            for (int i = 0; i < count; i++) {
                results[i] = a[i] <= b[i] ? -1 : 0;
            }
        }
    }

    /** Adding 0 leaves no -0. */
    private static void subtract(float[] a, float[] b, float[] differences, int count) {
        for (int i = 0; i < count; i++) {
            differences[i] = a[i] - b[i] + 0;
        }
    }

    private static void isNotNegative(byte[] numbers, int[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = ~get(numbers, i) >> 31;
        }
    }

    void choose(int[] choices, float[] a, float[] b, float[] results, int count) {
        blend(choices, otherBits.of(a, count), bits.of(b, count), count);
        bits.copyTo(results, count);
    }

    private static void blend(int[] choices, byte[] chosen, byte[] row, int count) {
        for (int i = 0; i < count; i++) {
            int word = get(row, i);
            set(row, i, word ^ ((word ^ get(chosen, i)) & choices[i]));
        }
    }

    void replaceNan(float[] numbers, float standIn, float[] results, int count) {
        System.arraycopy(numbers, 0, results, 0, count);
        if (!areFinite(numbers, count)) {
            for (int i = 0; i < count; i++) {
                if (Float.isNaN(results[i])) {
                    results[i] = standIn;
                }
            }
        }
    }

    /** It overwrites the spare row. */
    private boolean areFinite(float[] numbers, int count) {
        float[] products = spare;
        for (int i = 0; i < count; i++) {
            products[i] = Math.abs(numbers[i]) * 0;
        }
        return Arrays.equals(products, 0, count, zeros, 0, count);
    }
}
