package filtersmith.internal.cuda.plan;

import java.nio.ByteBuffer;

/**
 * Turns a division into a multiplication and a shift, for {@code fs::Divisor}. Each multiplier is rounded up, and errs
 * by too little to change the quotient of the largest dividend that it serves.
 */
record Reciprocal(int divisor) {
    static final int BYTES = 16;

    /** Returns the name of the {@code fs::DivisorKind}. */
    String kind() {
        if (divisor <= 0) {
            return divisor == 0 ? "fs::ZERO" : "fs::NEGATIVE";
        }
        boolean isSmallOdd = divisor % 2 == 1 && divisor < 1 << 15;
        return Integer.bitCount(divisor) == 1 ? "fs::POWER_OF_TWO" : isSmallOdd ? "fs::SMALL_ODD" : "fs::POSITIVE";
    }

    private long magnitude() {
        return Math.max(1, Math.abs((long) divisor));
    }

    /** Returns the logarithm of the magnitude, rounded up. */
    int shift() {
        return Long.SIZE - Long.numberOfLeadingZeros(magnitude() - 1);
    }

    /** For a dividend below 2^16, the quotient is the high word of its product with this. */
    long forShorts() {
        return ((1L << 32) + magnitude() - 1) / magnitude();
    }

    /** For a dividend of up to 2^31, the quotient is its product with this, shifted right by {@code 31 + shift()}. */
    long forInts() {
        return ((1L << (31 + shift())) + magnitude() - 1) / magnitude();
    }

    void put(ByteBuffer to, int at) {
        to.putInt(at, divisor)
                .putInt(at + 4, shift())
                .putInt(at + 8, (int) forShorts())
                .putInt(at + 12, (int) forInts());
    }
}
