package filtersmith;

/**
 * The samples around one output pixel, as {@code int}, which holds 8u, 16u and 16s samples exactly. Offsets count right and
 * down from the mask's anchor. Reductions cover the current channel of the cells that are on.
 */
public final class IntWindow extends Window {
    /** Makes the window that is anchored on pixel (x, y), with {@code channel} as the current one. */
    public IntWindow(Pixels pixels, Mask mask, int x, int y, int channel) {
        super(pixels, mask, x, y, channel);
    }

    /** Returns a one-channel window with these rows and a centred anchor, to test a kernel with. */
    public static IntWindow of(int[][] rows) {
        Pixels pixels = ArrayPixels.ofRows(rows);
        return over(pixels, Mask.rectangle(pixels.width(), pixels.height()), 0);
    }

    /** Returns a one-channel window with a sample for each cell of the mask, on or off, row by row. */
    public static IntWindow of(Mask mask, int... samples) {
        return of(mask, Layout.C1, 0, samples);
    }

    /** Returns a window with a pixel for each cell of the mask, row by row, and {@code channel} as the current one. */
    public static IntWindow of(Mask mask, Layout layout, int channel, int... samples) {
        return over(ArrayPixels.of(mask.width(), mask.height(), layout, samples), mask, channel);
    }

    private static IntWindow over(Pixels pixels, Mask mask, int channel) {
        return new IntWindow(pixels, mask, mask.anchorX(), mask.anchorY(), channel);
    }

    /**
     * Returns the current channel's sample at an offset, whether that cell is on or off.
     *
     * @throws IndexOutOfBoundsException outside the mask's rectangle
     */
    public int at(int dx, int dy) {
        return (int) sample(dx, dy);
    }

    /**
     * Returns any channel's sample at an offset. A one-channel image answers channels 0 to 3 with its one sample.
     *
     * @throws IndexOutOfBoundsException outside the mask's rectangle, or if the image lacks the channel
     */
    public int at(int dx, int dy, int channel) {
        return (int) sample(dx, dy, channel);
    }

    /** Returns the sum. */
    public long sum() {
        long sum = 0;
        for (double sample : samples()) {
            sum += (int) sample;
        }
        return sum;
    }

    /** Returns the sum of the squares. */
    public long sumOfSquares() {
        long sum = 0;
        for (double sample : samples()) {
            long whole = (long) sample;
            sum += whole * whole;
        }
        return sum;
    }

    /** Returns the least sample. */
    public int min() {
        return (int) extreme(Math::min);
    }

    /** Returns the greatest sample. */
    public int max() {
        return (int) extreme(Math::max);
    }

    /** Returns the sample at index {@code count() / 2} in ascending order. */
    public int median() {
        return (int) ranked(50);
    }

    /**
     * Returns the sample at index {@code count() * percent / 100}, rounded down, in the order of {@link #median}; and the
     * last for 100. In a kernel, {@code percent} depends only on constants and primitive parameters.
     *
     * @throws IllegalArgumentException unless {@code percent} is from 0 to 100
     */
    public int percentile(double percent) {
        return (int) ranked(percent);
    }

    /**
     * Returns the population variance, which keeps its digits however large the mean is. It is never negative, is 0 for
     * a flat window, and has the same bits on every back end.
     */
    public float variance() {
        return WindowVariance.inFloats(this, true);
    }

    /**
     * Returns a true convolution: there is one weight for each cell of the mask, row by row, and the top left cell takes
     * the last one. The sum wraps on overflow.
     */
    public long convolve(int[] weights) {
        checkWeights(weights.length);
        long sum = 0;
        int next = weights.length - 1;
        for (int dy = minDy(); dy <= maxDy(); dy++) {
            for (int dx = minDx(); dx <= maxDx(); dx++, next--) {
                if (isOn(dx, dy)) {
                    sum += (long) at(dx, dy) * weights[next];
                }
            }
        }
        return sum;
    }

    /**
     * Returns a separable convolution, flipped like the other, over a mask with every cell on.
     *
     * @param rowWeights as many as the mask is wide
     * @param columnWeights as many as the mask is high
     */
    public long convolve(int[] rowWeights, int[] columnWeights) {
        checkWeights(rowWeights.length, columnWeights.length);
        long sum = 0;
        for (int dx = minDx(); dx <= maxDx(); dx++) {
            long column = 0;
            for (int dy = minDy(); dy <= maxDy(); dy++) {
                column += (long) at(dx, dy) * columnWeights[maxDy() - dy];
            }
            sum += column * rowWeights[maxDx() - dx];
        }
        return sum;
    }

    /** Returns the white of the image's pixel type, as {@link White} gives the output's. */
    public int white() {
        return whiteLevel();
    }
}
