package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * A true convolution with float weights, in two dimensions, along a row or down a column.
 * Sums are floats, or doubles on 64f pixels. Integer pixels round to nearest.
 *
 * <p>The anchor names the weight that falls on the pixel itself, so anchor 0 reads left and up.
 */
@Filter
final class FloatConvolution {
    private FloatConvolution() {}

    /** Returns the filter with one weight for each cell of the mask, row by row. Cells that are off or 0 are skipped. */
    @Factory
    static FloatConvolutionFilter of(Mask mask, float[] weights) {
        return FloatConvolutionFilter.create(Taps.weighted(mask.flipped(), weights), weights);
    }

    /** Returns the filter along each row, anchored at the middle weight. */
    @Factory
    static FloatConvolutionFilter row(float[] weights) {
        return row(weights, weights.length / 2);
    }

    /** Returns the filter along each row. */
    @Factory
    static FloatConvolutionFilter row(float[] weights, int anchor) {
        return FloatConvolutionFilter.create(Taps.weighted(Taps.row(weights.length, anchor), weights), weights);
    }

    /** Returns the filter down each column, anchored at the middle weight. */
    @Factory
    static FloatConvolutionFilter column(float[] weights) {
        return column(weights, weights.length / 2);
    }

    /** Returns the filter down each column. */
    @Factory
    static FloatConvolutionFilter column(float[] weights, int anchor) {
        return FloatConvolutionFilter.create(Taps.weighted(Taps.column(weights.length, anchor), weights), weights);
    }

    @Mean
    static boolean isMean(Mask mask, float[] weights) {
        return Taps.isMean(mask, weights, 1);
    }

    @Kernel
    static float apply(FloatWindow in, float[] weights) {
        return in.convolve(weights);
    }

    @Kernel
    static double apply(DoubleWindow in, float[] weights) {
        return in.convolve(weights);
    }
}
