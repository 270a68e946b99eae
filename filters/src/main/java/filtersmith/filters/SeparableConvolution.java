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
 * A true convolution with the outer product of a row and a column, given as integer weights and a divisor. Nothing is
 * stored between the two directions. On integer pixels the sum is exact and the quotient rounds to nearest.
 *
 * <p>The anchors name the weights that fall on the pixel itself, so anchors of 0 read left and up.
 */
@Filter
final class SeparableConvolution {
    private SeparableConvolution() {}

    /** Returns the filter anchored at the middle weights. */
    @Factory
    static SeparableConvolutionFilter of(int[] row, int[] column, int divisor) {
        return of(row, column, row.length / 2, column.length / 2, divisor);
    }

    /** Returns the filter with any anchor. */
    @Factory
    static SeparableConvolutionFilter of(int[] row, int[] column, int anchorX, int anchorY, int divisor) {
        return SeparableConvolutionFilter.create(
                Taps.grid(row.length, column.length, anchorX, anchorY), row, column, Taps.checkDivisor(divisor));
    }

    @Mean
    static boolean isMean(Mask mask, int[] row, int[] column, int divisor) {
        return Taps.isSeparableMean(row, column, divisor);
    }

    @Kernel
    static long apply(IntWindow in, int[] row, int[] column, int divisor) {
        return IntMath.roundDiv(in.convolve(row, column), divisor);
    }

    @Kernel
    static float apply(FloatWindow in, int[] row, int[] column, int divisor) {
        return in.convolve(row, column) / divisor;
    }

    @Kernel
    static double apply(DoubleWindow in, int[] row, int[] column, int divisor) {
        return in.convolve(row, column) / divisor;
    }
}
