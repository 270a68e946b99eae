package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntMath;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.White;

/** Thresholds whose level follows the neighbourhood, for unevenly lit pictures. NaN under the mask gives 0. */
final class AdaptiveThresholds {
    /** Stands for the white of the pixel type. */
    private static final double OWN_WHITE = 0;

    private AdaptiveThresholds() {}

    private static double whiteOf(double given, int own) {
        return given == OWN_WHITE ? own : given;
    }

    /**
     * White where a sample is above the mean under a mask minus an offset, and 0 elsewhere. On integer pixels the mean
     * is rounded first, as in OpenCV.
     */
    @Filter
    static final class MeanThreshold {
        private MeanThreshold() {}

        /** Returns the filter. A positive offset makes flat parts white. */
        @Factory
        static MeanThresholdFilter of(Mask mask, double offset) {
            return MeanThresholdFilter.create(mask, Checks.finite("offset", offset), OWN_WHITE);
        }

        /** Returns the filter with another white than the pixel type's. */
        @Factory
        static MeanThresholdFilter of(Mask mask, double offset, double white) {
            return MeanThresholdFilter.create(mask, Checks.finite("offset", offset), Checks.positive("white", white));
        }

        @Kernel
        static int apply(IntWindow in, double offset, double white, @White int ownWhite) {
            int mean = (int) IntMath.roundDiv(in.sum(), in.count());
            return mean - in.at(0, 0) < (int) Math.ceil(offset) ? (int) Math.rint(whiteOf(white, ownWhite)) : 0;
        }

        @Kernel
        static float apply(FloatWindow in, double offset, double white, @White int ownWhite) {
            return in.at(0, 0) > in.mean() - (float) offset ? (float) whiteOf(white, ownWhite) : 0;
        }

        @Kernel
        static double apply(DoubleWindow in, double offset, double white, @White int ownWhite) {
            return in.at(0, 0) > in.mean() - offset ? whiteOf(white, ownWhite) : 0;
        }
    }

    /**
     * White where a sample is above its Gaussian blur minus an offset, and 0 elsewhere. On integer pixels the blur is
     * rounded first, as in OpenCV.
     */
    @Filter
    static final class GaussianThreshold {
        private GaussianThreshold() {}

        /** Returns the filter whose mask reaches about three sigmas each way. A positive offset makes flat parts white. */
        @Factory
        static GaussianThresholdFilter of(double sigma, double offset) {
            return ofSize(GaussianWeights.sizeFor("sigma", sigma), sigma, offset);
        }

        /** Returns the filter with another white than the pixel type's. */
        @Factory
        static GaussianThresholdFilter of(double sigma, double offset, double white) {
            return ofSize(GaussianWeights.sizeFor("sigma", sigma), sigma, offset, white);
        }

        /** Returns the filter whose blur is cut off at a square of an odd size. */
        @Factory
        static GaussianThresholdFilter ofSize(int size, double sigma, double offset) {
            return cutOff(size, sigma, offset, OWN_WHITE);
        }

        /** Returns that filter with another white than the pixel type's. */
        @Factory
        static GaussianThresholdFilter ofSize(int size, double sigma, double offset, double white) {
            return cutOff(size, sigma, offset, Checks.positive("white", white));
        }

        private static GaussianThresholdFilter cutOff(int size, double sigma, double offset, double white) {
            Mask mask = Mask.square(size);
            double[] weights = GaussianWeights.of("sigma", sigma, size);
            return GaussianThresholdFilter.create(
                    mask, GaussianWeights.toFloats(weights), weights, Checks.finite("offset", offset), white);
        }

        @Kernel
        static float apply(
                FloatWindow in,
                float[] weights,
                double[] doubleWeights,
                double offset,
                double white,
                @White int ownWhite) {
            float blurred = in.convolve(weights, weights);
            boolean isFloating = ownWhite == 1;
            float mean = isFloating ? blurred : (float) Math.rint(blurred);
            return mean - in.at(0, 0) < (float) offset ? (float) whiteOf(white, ownWhite) : 0;
        }

        @Kernel
        static double apply(
                DoubleWindow in,
                float[] weights,
                double[] doubleWeights,
                double offset,
                double white,
                @White int ownWhite) {
            return in.convolve(doubleWeights, doubleWeights) - in.at(0, 0) < offset ? whiteOf(white, ownWhite) : 0;
        }
    }

    /**
     * Sauvola's threshold, for ink on paper: white where a sample is above {@code mean * (1 + k * (deviation / r - 1))}
     * under a mask, and 0 elsewhere. The greatest deviation, r, is half of white.
     */
    @Filter
    static final class SauvolaThreshold {
        private SauvolaThreshold() {}

        /** Returns the filter. A usual k is 0.2, and a greater one finds less ink. */
        @Factory
        static SauvolaThresholdFilter of(Mask mask, double k) {
            return SauvolaThresholdFilter.create(mask, Checks.finite("k", k), OWN_WHITE);
        }

        /** Returns the filter with another white than the pixel type's, such as 4095 for 12 bits in 16u. */
        @Factory
        static SauvolaThresholdFilter of(Mask mask, double k, double white) {
            return SauvolaThresholdFilter.create(mask, Checks.finite("k", k), Checks.positive("white", white));
        }

        @Kernel
        static float apply(IntWindow in, double k, double white, @White int ownWhite) {
            float mean = (float) in.sum() / in.count();
            return decide(in.at(0, 0), mean, in.variance(), (float) k, (float) whiteOf(white, ownWhite));
        }

        @Kernel
        static float apply(FloatWindow in, double k, double white, @White int ownWhite) {
            return decide(in.at(0, 0), in.mean(), in.variance(), (float) k, (float) whiteOf(white, ownWhite));
        }

        @Kernel
        static double apply(DoubleWindow in, double k, double white, @White int ownWhite) {
            double paper = whiteOf(white, ownWhite);
            return in.at(0, 0) > in.mean() * (1 + k * (2 * Math.sqrt(in.variance()) / paper - 1)) ? paper : 0;
        }

        private static float decide(float sample, float mean, float variance, float k, float paper) {
            return sample > mean * (1 + k * (2 * (float) Math.sqrt(variance) / paper - 1)) ? paper : 0;
        }
    }
}
