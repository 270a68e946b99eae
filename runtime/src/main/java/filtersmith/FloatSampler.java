package filtersmith;

/**
 * Reads an image anywhere, as {@code float}, for warps and remaps. Coordinates count from the top left of the image or
 * region that was passed. Outside a region lie its real neighbours, and beyond those the filter's border.
 */
public final class FloatSampler extends Sampler {
    /** Makes a sampler with {@code channel} as the current one. */
    public FloatSampler(Pixels pixels, int channel) {
        super(pixels, channel);
    }

    /** Returns a one-channel sampler over these rows, with replicated edges, to test a kernel with. */
    public static FloatSampler of(float[][] rows) {
        return new FloatSampler(ArrayPixels.ofRows(rows), 0);
    }

    /** Returns a sampler over pixels given row by row, with replicated edges and {@code channel} as the current one. */
    public static FloatSampler of(int width, int height, Layout layout, int channel, float... samples) {
        return new FloatSampler(ArrayPixels.of(width, height, layout, samples), channel);
    }

    /** Returns the current channel's sample at any position. */
    public float at(int x, int y) {
        return (float) sample(x, y);
    }

    /**
     * Returns any channel's sample at any position. A one-channel image answers channels 0 to 3 with its one sample.
     *
     * @throws IndexOutOfBoundsException if the image lacks the channel
     */
    public float at(int x, int y, int channel) {
        return (float) sample(x, y, channel);
    }
}
