package filtersmith.spi;

import filtersmith.FloatMath;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link RowLoop} does to whole rows of floats, where JDK 17 would not vectorise the plain loop. Each method
 * gives the bits of that loop. Its results go to a row that is none of its operands. A condition is -1 or 0.
 */
public final class RowMath {
    private final int length;
    private final FloatBits bits;
    private final FloatBits otherBits;
    private final float[] spare;
    private final RowConditions conditions;
    private @Nullable RowPowers powers;

    /** Takes the length of the rows. An instance serves one thread. */
    public RowMath(int length) {
        this.length = length;
        this.bits = new FloatBits(length);
        this.otherBits = new FloatBits(length);
        this.spare = new float[length];
        this.conditions = new RowConditions(bits, otherBits, spare);
    }

    /** Does {@link FloatMath#exp}. */
    public void exp(float[] exponents, float[] results, int count) {
        RowExp.apply(exponents, results, spare, bits, count);
    }

    /** Does {@link FloatMath#log}. */
    public void log(float[] numbers, float[] results, int count) {
        powers().log(numbers, results, count);
    }

    /** Does {@link FloatMath#pow}. */
    public void pow(float[] bases, float[] exponents, float[] results, int count) {
        powers().pow(bases, exponents, results, count);
    }

    private RowPowers powers() {
        powers = powers == null ? new RowPowers(bits, otherBits, length) : powers;
        return powers;
    }

    /** Does {@code difference < 0}, which for {@code a - b} is {@code a < b}. */
    public void isNegative(float[] differences, int[] results, int count) {
        conditions.isNegative(differences, results, count);
    }

    /** Does {@code a <= b}. */
    public void isAtMost(float[] a, float[] b, int[] results, int count) {
        conditions.isAtMost(a, b, results, count);
    }

    /** Does {@code condition ? a : b}. */
    public void choose(int[] choices, float[] a, float[] b, float[] results, int count) {
        conditions.choose(choices, a, b, results, count);
    }

    /** Does {@code isNaN(number) ? standIn : number}. */
    public void replaceNan(float[] numbers, float standIn, float[] results, int count) {
        conditions.replaceNan(numbers, standIn, results, count);
    }
}
