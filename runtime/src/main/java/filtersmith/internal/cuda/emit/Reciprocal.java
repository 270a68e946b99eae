package filtersmith.internal.cuda.emit;

import java.nio.ByteBuffer;

/**
 * Turns a division into a multiplication and a shift, for {@code fs::Divisor}. Each multiplier is rounded up, and errs
 * by too little to change the quotient of the largest dividend that it serves.
 */
record Reciprocal(int divisor) {
    static final CStruct TYPE = new CStruct("fs::Reciprocal");

    private static final int DIVISOR = TYPE.field("divisor", 4);
    private static final int SHIFT = TYPE.field("shift", 4);
    private static final int FOR_SHORTS = TYPE.field("forShorts", 4);
    private static final int FOR_INTS = TYPE.field("forInts", 4);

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
        to.putInt(at + DIVISOR, divisor).putInt(at + SHIFT, shift());
        to.putInt(at + FOR_SHORTS, (int) forShorts()).putInt(at + FOR_INTS, (int) forInts());
    }
}
