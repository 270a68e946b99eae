package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntMath;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * A true convolution with integer weights and a divisor, in two dimensions, along a row or down a column.
 * On integer pixels the sum is exact and the quotient rounds to nearest.
 *
 * <p>The anchor names the weight that falls on the pixel itself, so anchor 0 reads left and up.
 */
@Filter
final class Convolution {
    private Convolution() {}

    /** Returns the filter with one weight for each cell of the mask, row by row. Cells that are off or 0 are skipped. */
    @Factory
    static ConvolutionFilter of(Mask mask, int[] weights, int divisor) {
        return ConvolutionFilter.create(Taps.weighted(mask.flipped(), weights), weights, Taps.checkDivisor(divisor));
    }

    /** Returns the filter along each row, anchored at the middle weight. */
    @Factory
    static ConvolutionFilter row(int[] weights, int divisor) {
        return row(weights, weights.length / 2, divisor);
    }

    /** Returns the filter along each row. */
    @Factory
    static ConvolutionFilter row(int[] weights, int anchor, int divisor) {
        return ConvolutionFilter.create(
                Taps.weighted(Taps.row(weights.length, anchor), weights), weights, Taps.checkDivisor(divisor));
    }

    /** Returns the filter down each column, anchored at the middle weight. */
    @Factory
    static ConvolutionFilter column(int[] weights, int divisor) {
        return column(weights, weights.length / 2, divisor);
    }

    /** Returns the filter down each column. */
    @Factory
    static ConvolutionFilter column(int[] weights, int anchor, int divisor) {
        return ConvolutionFilter.create(
                Taps.weighted(Taps.column(weights.length, anchor), weights), weights, Taps.checkDivisor(divisor));
    }

    @Mean
    static boolean isMean(Mask mask, int[] weights, int divisor) {
        return Taps.isMean(mask, weights, divisor);
    }

    @Kernel
    static long apply(IntWindow in, int[] weights, int divisor) {
        return IntMath.roundDiv(in.convolve(weights), divisor);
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
