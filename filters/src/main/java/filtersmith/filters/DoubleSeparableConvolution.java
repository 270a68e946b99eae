package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * A true convolution with the outer product of a row and a column, given as double weights. Nothing is
 * stored between the two directions. Sums are doubles. Integer pixels round to nearest.
 *
 * <p>The anchors name the weights that fall on the pixel itself, so anchors of 0 read left and up.
 */
@Filter
final class DoubleSeparableConvolution {
    private DoubleSeparableConvolution() {}

    /** Returns the filter anchored at the middle weights. */
    @Factory
    static DoubleSeparableConvolutionFilter of(double[] row, double[] column) {
        return of(row, column, row.length / 2, column.length / 2);
    }

    /** Returns the filter with any anchor. */
    @Factory
    static DoubleSeparableConvolutionFilter of(double[] row, double[] column, int anchorX, int anchorY) {
        return DoubleSeparableConvolutionFilter.create(
                Taps.grid(row.length, column.length, anchorX, anchorY), row, column);
    }

    @Mean
    static boolean isMean(Mask mask, double[] row, double[] column) {
        return Taps.isSeparableMean(row, column, 1);
    }

    @Kernel
    static double apply(DoubleWindow in, double[] row, double[] column) {
        return in.convolve(row, column);
    }
}
