package filtersmith;

/** Integer arithmetic that {@link Math} lacks. Kernels may call it. */
public final class IntMath {
    private IntMath() {}

    /** Does as {@link #roundDiv(long, long)}. */
    public static int roundDiv(int dividend, int divisor) {
        return (int) roundDiv((long) dividend, (long) divisor);
    }

    /**
     * Returns the integer nearest to the exact quotient, and the even one of two. Like {@code /}, it overflows only for
     * the least value divided by -1.
     *
     * @throws ArithmeticException if the divisor is 0
     */
    public static long roundDiv(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        // 1 if the rest is over half the divisor, or half of it beside an odd quotient. Pixels defeat a branch.
        long away = ((Math.abs(divisor) - 2 * rest - (quotient & 1)) & -rest) >>> 63;
        return quotient + away * (((dividend ^ divisor) >> 63) | 1);
    }
}
