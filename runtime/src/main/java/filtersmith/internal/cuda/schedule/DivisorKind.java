package filtersmith.internal.cuda.schedule;

/** The few classes into which a divisor falls. Each is a kernel of its own. */
public enum DivisorKind {
    ZERO,
    POWER_OF_TWO,
    SMALL_ODD,
    POSITIVE,
    NEGATIVE;

    static DivisorKind of(int divisor) {
        if (divisor <= 0) {
            return divisor == 0 ? ZERO : NEGATIVE;
        }
        boolean isSmallOdd = divisor % 2 == 1 && divisor < 1 << 15;
        return Integer.bitCount(divisor) == 1 ? POWER_OF_TWO : isSmallOdd ? SMALL_ODD : POSITIVE;
    }
}
