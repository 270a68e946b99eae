package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Mask;

/**
 * Sharpens by adding {@code amount} times the detail, which is a sample minus its Gaussian blur. The blur is not
 * rounded to the pixel type.
 */
@Filter
final class UnsharpMask {
    private UnsharpMask() {}

    /** Returns the filter for a sigma in pixels. An amount of 1 doubles the detail. */
    @Factory
    static UnsharpMaskFilter of(double sigma, double amount) {
        return of(sigma, amount, 0);
    }

    /** Returns the filter that leaves a sample alone where its detail is smaller than the threshold, as noise is. */
    @Factory
    static UnsharpMaskFilter of(double sigma, double amount, double threshold) {
        double[] weights = GaussianWeights.of("sigma", sigma, GaussianWeights.sizeFor("sigma", sigma));
        return UnsharpMaskFilter.create(
                Mask.square(weights.length),
                GaussianWeights.toFloats(weights),
                weights,
                Checks.finite("amount", amount),
                Checks.notNegative("threshold", threshold));
    }

    @Kernel
    static float apply(FloatWindow in, float[] weights, double[] doubleWeights, double amount, double threshold) {
        float sample = in.at(0, 0);
        float detail = sample - in.convolve(weights, weights);
        return Math.abs(detail) < (float) threshold ? sample : Math.fma(detail, (float) amount, sample);
    }

    @Kernel
    static double apply(DoubleWindow in, float[] weights, double[] doubleWeights, double amount, double threshold) {
        double sample = in.at(0, 0);
        double detail = sample - in.convolve(doubleWeights, doubleWeights);
        return Math.abs(detail) < threshold ? sample : Math.fma(detail, amount, sample);
    }
}
