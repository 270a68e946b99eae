package filtersmith.filters.internal;

import filtersmith.KernelLibrary;

/** The variance from sums, for the host and for kernels. */
@KernelLibrary
public final class Spread {
    private Spread() {}

    /**
     * Returns the population variance of numbers whose squares add up to {@code high + low}. The square of the sum may
     * cancel nearly all of that, so it is subtracted in three parts, which keep what rounding would lose.
     */
    public static double variance(double count, double sum, double high, double low) {
        double mean = sum / count;
        double product = sum * mean;
        double lostInProduct = Math.fma(sum, mean, -product);
        double lostInMean = Math.fma(-mean, count, sum);
        return Math.max(0, (high - product + low - lostInProduct - mean * lostInMean) / count);
    }
}
