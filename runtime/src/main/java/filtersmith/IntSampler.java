package filtersmith;

/**
 * Reads an image anywhere, as {@code int}, for warps and remaps. Coordinates count from the top left of the image or
 * region that was passed. Outside a region lie its real neighbours, and beyond those the filter's border.
 */
public final class IntSampler extends Sampler {
    /** Makes a sampler with {@code channel} as the current one. */
    public IntSampler(Pixels pixels, int channel) {
        this(pixels, 0, 0, channel);
    }

    /** Makes one for the result's pixel at (x, y), which only {@link #resample} asks for. */
    public IntSampler(Pixels pixels, int x, int y, int channel) {
        super(pixels, x, y, channel);
    }

    /** Returns a one-channel sampler over these rows, with replicated edges, to test a kernel with. */
    public static IntSampler of(int[][] rows) {
        return new IntSampler(ArrayPixels.ofRows(rows), 0);
    }

    /** Returns a sampler over pixels given row by row, with replicated edges and {@code channel} as the current one. */
    public static IntSampler of(int width, int height, Layout layout, int channel, int... samples) {
        return new IntSampler(ArrayPixels.of(width, height, layout, samples), channel);
    }

    /** Returns the current channel's sample at any position. */
    public int at(int x, int y) {
        return (int) sample(x, y);
    }

    /**
     * Returns any channel's sample at any position. A one-channel image answers channels 0 to 3 with its one sample.
     *
     * @throws IndexOutOfBoundsException if the image lacks the channel
     */
    public int at(int x, int y, int channel) {
        return (int) sample(x, y, channel);
    }

    /**
     * Returns the current channel between pixels, from the nearest 2x2. Pixel centres lie at whole coordinates, where
     * this equals {@link #at(int, int)}. Coordinates are limited to &plusmn;2<sup>30</sup>, and NaN gives NaN.
     */
    public float linear(float x, float y) {
        return linear(x, y, currentChannel());
    }

    /** Does the same for any channel. */
    public float linear(float x, float y, int channel) {
        return (float) BetweenPixels.IN_FLOATS.linear(this, x, y, channel);
    }

    /** Reads as {@link #linear(float, float)} does, from the nearest 4x4 by Catmull-Rom's spline, which may overshoot. */
    public float cubic(float x, float y) {
        return cubic(x, y, currentChannel());
    }

    /** Does the same for any channel. */
    public float cubic(float x, float y, int channel) {
        return (float) BetweenPixels.IN_FLOATS.cubic(this, x, y, channel);
    }

    /** Returns the white of the image's pixel type, as {@link White} gives the output's. */
    public int white() {
        return whiteLevel();
    }

    /** Returns the current channel of the resampled image at the kernel's own {@link X} and {@link Y}, unrounded. */
    public float resample(Resampling how) {
        return (float) resampled(how, true);
    }
}
