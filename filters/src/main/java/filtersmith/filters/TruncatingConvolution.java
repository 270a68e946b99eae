package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * {@link ConvolutionFilter} as NPP computes it, for programs that must match it. On integer pixels the quotient is
 * truncated, which darkens an image by about half a step. A zero weight turns a NaN or an infinity into NaN.
 */
@Filter
final class TruncatingConvolution {
    private TruncatingConvolution() {}

    /** Returns the filter with one weight for each cell of the mask, row by row. Cells that are off are skipped. */
    @Factory
    static TruncatingConvolutionFilter of(Mask mask, int[] weights, int divisor) {
        return TruncatingConvolutionFilter.create(mask.flipped(), weights, Taps.checkDivisor(divisor));
    }

    /** Returns the filter along each row, anchored at the middle weight. */
    @Factory
    static TruncatingConvolutionFilter row(int[] weights, int divisor) {
        return row(weights, weights.length / 2, divisor);
    }

    /** Returns the filter along each row. */
    @Factory
    static TruncatingConvolutionFilter row(int[] weights, int anchor, int divisor) {
        return TruncatingConvolutionFilter.create(
                Taps.row(weights.length, anchor), weights, Taps.checkDivisor(divisor));
    }

    /** Returns the filter down each column, anchored at the middle weight. */
    @Factory
    static TruncatingConvolutionFilter column(int[] weights, int divisor) {
        return column(weights, weights.length / 2, divisor);
    }

    /** Returns the filter down each column. */
    @Factory
    static TruncatingConvolutionFilter column(int[] weights, int anchor, int divisor) {
        return TruncatingConvolutionFilter.create(
                Taps.column(weights.length, anchor), weights, Taps.checkDivisor(divisor));
    }

    @Mean
    static boolean isMean(Mask mask, int[] weights, int divisor) {
        return Taps.isMean(mask, weights, divisor);
    }

    @Kernel
    static long apply(IntWindow in, int[] weights, int divisor) {
        return in.convolve(weights) / divisor;
    }

    @Kernel
    static float apply(FloatWindow in, int[] weights, int divisor) {
        return in.convolve(weights) / divisor;
    }

    @Kernel
    static double apply(DoubleWindow in, int[] weights, int divisor) {
        return in.convolve(weights) / divisor;
    }
}
