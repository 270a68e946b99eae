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
 * {@link SeparableConvolutionFilter} for programs that must match a truncated quotient on integer pixels, which darkens
 * an image by about half a step.
 */
@Filter
final class TruncatingSeparableConvolution {
    private TruncatingSeparableConvolution() {}

    /** Returns the filter anchored at the middle weights. */
    @Factory
    static TruncatingSeparableConvolutionFilter of(int[] row, int[] column, int divisor) {
        return of(row, column, row.length / 2, column.length / 2, divisor);
    }

    /** Returns the filter with any anchor. */
    @Factory
    static TruncatingSeparableConvolutionFilter of(int[] row, int[] column, int anchorX, int anchorY, int divisor) {
        return TruncatingSeparableConvolutionFilter.create(
                Taps.grid(row.length, column.length, anchorX, anchorY), row, column, Taps.checkDivisor(divisor));
    }

    @Mean
    static boolean isMean(Mask mask, int[] row, int[] column, int divisor) {
        return Taps.isSeparableMean(row, column, divisor);
    }

    @Kernel
    static long apply(IntWindow in, int[] row, int[] column, int divisor) {
        return in.convolve(row, column) / divisor;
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
