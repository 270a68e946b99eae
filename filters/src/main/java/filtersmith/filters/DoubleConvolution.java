package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * A true convolution with double weights, in two dimensions, along a row or down a column.
 * Sums are doubles. Integer pixels round to nearest.
 *
 * <p>The anchor names the weight that falls on the pixel itself, so anchor 0 reads left and up.
 */
@Filter
final class DoubleConvolution {
    private DoubleConvolution() {}

    /** Returns the filter with one weight for each cell of the mask, row by row. Cells that are off or 0 are skipped. */
    @Factory
    static DoubleConvolutionFilter of(Mask mask, double[] weights) {
        return DoubleConvolutionFilter.create(Taps.weighted(mask.flipped(), weights), weights);
    }

    /** Returns the filter along each row, anchored at the middle weight. */
    @Factory
    static DoubleConvolutionFilter row(double[] weights) {
        return row(weights, weights.length / 2);
    }

    /** Returns the filter along each row. */
    @Factory
    static DoubleConvolutionFilter row(double[] weights, int anchor) {
        return DoubleConvolutionFilter.create(Taps.weighted(Taps.row(weights.length, anchor), weights), weights);
    }

    /** Returns the filter down each column, anchored at the middle weight. */
    @Factory
    static DoubleConvolutionFilter column(double[] weights) {
        return column(weights, weights.length / 2);
    }

    /** Returns the filter down each column. */
    @Factory
    static DoubleConvolutionFilter column(double[] weights, int anchor) {
        return DoubleConvolutionFilter.create(Taps.weighted(Taps.column(weights.length, anchor), weights), weights);
    }

    @Mean
    static boolean isMean(Mask mask, double[] weights) {
        return Taps.isMean(mask, weights, 1);
    }

    @Kernel
    static double apply(DoubleWindow in, double[] weights) {
        return in.convolve(weights);
    }
}
