package filtersmith;

/**
 * The samples around one output pixel, as {@code double}, which holds all samples exactly. Offsets count right and
 * down from the mask's anchor. Reductions cover the current channel of the cells that are on.
 */
public final class DoubleWindow extends Window {
    /** Makes the window that is anchored on pixel (x, y), with {@code channel} as the current one. */
    public DoubleWindow(Pixels pixels, Mask mask, int x, int y, int channel) {
        super(pixels, mask, x, y, channel);
    }

    /** Returns a one-channel window with these rows and a centred anchor, to test a kernel with. */
    public static DoubleWindow of(double[][] rows) {
        Pixels pixels = ArrayPixels.ofRows(rows);
        return over(pixels, Mask.rectangle(pixels.width(), pixels.height()), 0);
    }

    /** Returns a one-channel window with a sample for each cell of the mask, on or off, row by row. */
    public static DoubleWindow of(Mask mask, double... samples) {
        return of(mask, Layout.C1, 0, samples);
    }

    /** Returns a window with a pixel for each cell of the mask, row by row, and {@code channel} as the current one. */
    public static DoubleWindow of(Mask mask, Layout layout, int channel, double... samples) {
        return over(ArrayPixels.of(mask.width(), mask.height(), layout, samples), mask, channel);
    }

    private static DoubleWindow over(Pixels pixels, Mask mask, int channel) {
        return new DoubleWindow(pixels, mask, mask.anchorX(), mask.anchorY(), channel);
    }

    /**
     * Returns the current channel's sample at an offset, whether that cell is on or off.
     *
     * @throws IndexOutOfBoundsException outside the mask's rectangle
     */
    public double at(int dx, int dy) {
        return sample(dx, dy);
    }

    /**
     * Returns any channel's sample at an offset. A one-channel image answers channels 0 to 3 with its one sample.
     *
     * @throws IndexOutOfBoundsException outside the mask's rectangle, or if the image lacks the channel
     */
    public double at(int dx, int dy, int channel) {
        return sample(dx, dy, channel);
    }

    /** Returns the sum. Back ends add in different orders, so its last bits may differ between them. */
    public double sum() {
        double sum = 0;
        for (double sample : samples()) {
            sum += sample;
        }
        return sum;
    }

    /** Returns {@code sum() / count()}, or the true mean where that sum overflows. */
    public double mean() {
        double sum = sum();
        return Double.isFinite(sum) ? sum / count() : exactMean();
    }

    /** Returns the sum of the squares. Its last bits may differ between back ends. */
    public double sumOfSquares() {
        double sum = 0;
        for (double sample : samples()) {
            sum += sample * sample;
        }
        return sum;
    }

    /** Returns the least sample. NaN is skipped unless there is nothing else, and -0 is less than +0. */
    public double min() {
        return extreme(Math::min);
    }

    /** Returns the greatest sample. NaN is skipped unless there is nothing else, and -0 is less than +0. */
    public double max() {
        return extreme(Math::max);
    }

    /** Returns the sample at index {@code count() / 2} in ascending order. NaN sorts last, and -0 before +0. */
    public double median() {
        return ranked(50);
    }

    /**
     * Returns the sample at index {@code count() * percent / 100}, rounded down, in the order of {@link #median}; and the
     * last for 100. In a kernel, {@code percent} depends only on constants and primitive parameters.
     *
     * @throws IllegalArgumentException unless {@code percent} is from 0 to 100
     */
    public double percentile(double percent) {
        return ranked(percent);
    }

    /**
     * Returns the population variance, which keeps its digits however large the mean is. It is never negative, is 0 for
     * a flat window, and has the same bits on every back end.
     */
    public double variance() {
        return WindowVariance.inDoubles(this, holdsIntegers());
    }

    /**
     * Returns a true convolution: there is one weight for each cell of the mask, row by row, and the top left cell takes
     * the last one. The products are added
     * to 0 by {@code Math.fma}, top row first and left to right, on every back end.
     */
    public double convolve(double[] weights) {
        checkWeights(weights.length);
        double sum = 0;
        int next = weights.length - 1;
        for (int dy = minDy(); dy <= maxDy(); dy++) {
            for (int dx = minDx(); dx <= maxDx(); dx++, next--) {
                if (isOn(dx, dy)) {
                    sum = Math.fma(at(dx, dy), weights[next], sum);
                }
            }
        }
        return sum;
    }

    /**
     * Returns a separable convolution, flipped like the other, over a mask with every cell on. Each column is
     * convolved first, then those results from left to right, both by {@code Math.fma}. Zero weights are skipped.
     *
     * @param rowWeights as many as the mask is wide
     * @param columnWeights as many as the mask is high
     */
    public double convolve(double[] rowWeights, double[] columnWeights) {
        checkWeights(rowWeights.length, columnWeights.length);
        double sum = 0;
        for (int dx = minDx(); dx <= maxDx(); dx++) {
            double column = 0;
            for (int dy = minDy(); dy <= maxDy(); dy++) {
                column = plus(column, at(dx, dy), columnWeights[maxDy() - dy]);
            }
            sum = plus(sum, column, rowWeights[maxDx() - dx]);
        }
        return sum;
    }

    /** Converts the weights to double, then does as {@link #convolve(double[])}. */
    public double convolve(int[] weights) {
        return convolve(WindowWeights.toDoubles(weights));
    }

    /** Converts the weights to double, then does as {@link #convolve(double[], double[])}. */
    public double convolve(int[] rowWeights, int[] columnWeights) {
        return convolve(WindowWeights.toDoubles(rowWeights), WindowWeights.toDoubles(columnWeights));
    }

    /** Converts the weights to double, then does as {@link #convolve(double[])}. */
    public double convolve(float[] weights) {
        return convolve(WindowWeights.toDoubles(weights));
    }

    /** Converts the weights to double, then does as {@link #convolve(double[], double[])}. */
    public double convolve(float[] rowWeights, float[] columnWeights) {
        return convolve(WindowWeights.toDoubles(rowWeights), WindowWeights.toDoubles(columnWeights));
    }

    private static double plus(double sum, double sample, double weight) {
        return weight == 0 ? sum : Math.fma(sample, weight, sum);
    }

    /** Returns the white of the image's pixel type, as {@link White} gives the output's. */
    public double white() {
        return whiteLevel();
    }
}
