package filtersmith;

/**
 * Reads an image anywhere, as {@code double}, for warps and remaps. Coordinates count from the top left of the image or
 * region that was passed. Outside a region lie its real neighbours, and beyond those the filter's border.
 */
public final class DoubleSampler extends Sampler {
    /** Makes a sampler with {@code channel} as the current one. */
    public DoubleSampler(Pixels pixels, int channel) {
        this(pixels, 0, 0, channel);
    }

    /** Makes one for the result's pixel at (x, y), which only {@link #resample} asks for. */
    public DoubleSampler(Pixels pixels, int x, int y, int channel) {
        super(pixels, x, y, channel);
    }

    /** Returns a one-channel sampler over these rows, with replicated edges, to test a kernel with. */
    public static DoubleSampler of(double[][] rows) {
        return new DoubleSampler(ArrayPixels.ofRows(rows), 0);
    }

    /** Returns a sampler over pixels given row by row, with replicated edges and {@code channel} as the current one. */
    public static DoubleSampler of(int width, int height, Layout layout, int channel, double... samples) {
        return new DoubleSampler(ArrayPixels.of(width, height, layout, samples), channel);
    }

    /** Returns the current channel's sample at any position. */
    public double at(int x, int y) {
        return sample(x, y);
    }

    /**
     * Returns any channel's sample at any position. A one-channel image answers channels 0 to 3 with its one sample.
     *
     * @throws IndexOutOfBoundsException if the image lacks the channel
     */
    public double at(int x, int y, int channel) {
        return sample(x, y, channel);
    }

    /**
     * Returns the current channel between pixels, from the nearest 2x2. Pixel centres lie at whole coordinates, where
     * this equals {@link #at(int, int)}. Coordinates are limited to &plusmn;2<sup>30</sup>, and NaN gives NaN.
     */
    public double linear(double x, double y) {
        return linear(x, y, currentChannel());
    }

    /** Does the same for any channel. */
    public double linear(double x, double y, int channel) {
        return BetweenPixels.IN_DOUBLES.linear(this, x, y, channel);
    }

    /** Reads as {@link #linear(double, double)} does, from the nearest 4x4 by Catmull-Rom's spline, which may overshoot. */
    public double cubic(double x, double y) {
        return cubic(x, y, currentChannel());
    }

    /** Does the same for any channel. */
    public double cubic(double x, double y, int channel) {
        return BetweenPixels.IN_DOUBLES.cubic(this, x, y, channel);
    }

    /** Returns the white of the image's pixel type, as {@link White} gives the output's. */
    public double white() {
        return whiteLevel();
    }

    /** Returns the current channel of the resampled image at the kernel's own {@link X} and {@link Y}, unrounded. */
    public double resample(Resampling how) {
        return resampled(how, false);
    }
}
