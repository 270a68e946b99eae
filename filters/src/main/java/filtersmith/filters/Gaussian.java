package filtersmith.filters;

import static filtersmith.filters.GaussianWeights.sizeFor;
import static filtersmith.filters.GaussianWeights.toFloats;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Mean;

/**
 * A Gaussian blur. Sigma is in pixels, and 0 leaves that direction alone. Sums are floats, or doubles on 64f pixels.
 * Integer pixels round to nearest.
 */
@Filter
@Mean
final class Gaussian {
    private Gaussian() {}

    /** Returns the blur whose mask reaches about three sigmas each way. */
    @Factory
    static GaussianFilter of(double sigma) {
        return ofSize(sizeFor("sigma", sigma), sigma);
    }

    /** Returns the blur with one sigma along the rows and another down the columns. */
    @Factory
    static GaussianFilter of(double sigmaX, double sigmaY) {
        return ofSize(sizeFor("sigmaX", sigmaX), sizeFor("sigmaY", sigmaY), sigmaX, sigmaY);
    }

    /** Returns the blur that is cut off at a square of an odd size. */
    @Factory
    static GaussianFilter ofSize(int size, double sigma) {
        return ofSize(size, size, Checks.notNegative("sigma", sigma), sigma);
    }

    /** Returns the blur that is cut off at a rectangle with odd sides. */
    @Factory
    static GaussianFilter ofSize(int width, int height, double sigmaX, double sigmaY) {
        Mask mask = Mask.rectangle(width, height);
        double[] row = GaussianWeights.of("sigmaX", sigmaX, width);
        double[] column = GaussianWeights.of("sigmaY", sigmaY, height);
        return GaussianFilter.create(mask, toFloats(row), toFloats(column), row, column);
    }

    @Kernel
    static float apply(FloatWindow in, float[] row, float[] column, double[] doubleRow, double[] doubleColumn) {
        return in.convolve(row, column);
    }

    @Kernel
    static double apply(DoubleWindow in, float[] row, float[] column, double[] doubleRow, double[] doubleColumn) {
        return in.convolve(doubleRow, doubleColumn);
    }
}
