package filtersmith.filters;

/** The bell curve along one axis, sampled at whole offsets and scaled to a sum of 1. */
final class GaussianWeights {
    /** Keeps a square mask within the limit of {@code Mask}. */
    private static final int GREATEST_SIGMA = 1365;

    private GaussianWeights() {}

    /** Returns the odd number of taps that reaches about three sigmas each way. */
    static int sizeFor(String name, double sigma) {
        if (Checks.notNegative(name, sigma) > GREATEST_SIGMA) {
            throw new IllegalArgumentException("'" + name + "' can be at most " + GREATEST_SIGMA + ", but it is "
                    + sigma + ". For a wider blur, shrink the image first.");
        }
        return (int) Math.rint(6 * sigma + 1) | 1;
    }

    static double[] of(String name, double sigma, int size) {
        Checks.notNegative(name, sigma);
        if (size % 2 == 0) {
            throw new IllegalArgumentException(
                    "A Gaussian needs a middle cell, so it cannot be " + size + " cells long. Give an odd size.");
        }
        double[] weights = new double[size];
        double sum = 0;
        for (int i = 0; i < size; i++) {
            int offset = i - size / 2;
            double sigmas = offset == 0 ? 0 : offset / sigma;
            // Math.exp may differ in its last bit from one machine to the next.
            weights[i] = StrictMath.exp(-sigmas * sigmas / 2);
            sum += weights[i];
        }
        for (int i = 0; i < size; i++) {
            weights[i] /= sum;
        }
        return weights;
    }

    static float[] toFloats(double[] weights) {
        float[] floats = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            floats[i] = (float) weights[i];
        }
        return floats;
    }
}
