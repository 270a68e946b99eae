package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * A true convolution with the outer product of a row and a column, given as float weights. Nothing is
 * stored between the two directions. Sums are floats, or doubles on 64f pixels. Integer pixels round to nearest.
 *
 * <p>The anchors name the weights that fall on the pixel itself, so anchors of 0 read left and up.
 */
@Filter
final class FloatSeparableConvolution {
    private FloatSeparableConvolution() {}

    /** Returns the filter anchored at the middle weights. */
    @Factory
    static FloatSeparableConvolutionFilter of(float[] row, float[] column) {
        return of(row, column, row.length / 2, column.length / 2);
    }

    /** Returns the filter with any anchor. */
    @Factory
    static FloatSeparableConvolutionFilter of(float[] row, float[] column, int anchorX, int anchorY) {
        return FloatSeparableConvolutionFilter.create(
                Taps.grid(row.length, column.length, anchorX, anchorY), row, column);
    }

    @Mean
    static boolean isMean(Mask mask, float[] row, float[] column) {
        return Taps.isSeparableMean(row, column, 1);
    }

    @Kernel
    static float apply(FloatWindow in, float[] row, float[] column) {
        return in.convolve(row, column);
    }

    @Kernel
    static double apply(DoubleWindow in, float[] row, float[] column) {
        return in.convolve(row, column);
    }
}
