package filtersmith.benchmarks.kernels;

/** What an input shows. That matters to kernels that branch, search or follow a map. */
public enum Motif {
    /** Independent samples over the type's range, which for floating pixels is 0 to 1. */
    NOISE,
    /** Slopes, sharp edges and a little noise, over the same range. */
    PHOTO,
    /** Thin lines about forty pixels apart, on 0. */
    LINES,
    /** Smooth offsets of up to 24 pixels either way. */
    OFFSETS,
    /** The column at which a lens with barrel distortion shows each pixel. */
    LENS_COLUMNS,
    /** The row at which that lens shows each pixel. */
    LENS_ROWS;

    /** Returns whether {@link #at} counts pixels, and not shares of the type's range. */
    boolean isInPixels() {
        return this == OFFSETS || this == LENS_COLUMNS || this == LENS_ROWS;
    }

    float at(int x, int y, int channel, int width, int height) {
        return switch (this) {
            case NOISE -> noise(x, y, channel);
            case PHOTO ->
                0.5f * wave(x * 0.003f + y * 0.001f * (channel + 1))
                        + (blobs(x, y) > 0.3f ? 0.35f : 0)
                        + 0.12f * noise(x, y, channel);
            case LINES -> (blobs(x, y) > 0.3f) != (blobs(x + 1, y + 1) > 0.3f) ? 1 : 0;
            case OFFSETS -> 48 * blobs(x, y) - 24;
            case LENS_COLUMNS -> width / 2f + (x - width / 2f) * bulge(x, y, width, height);
            case LENS_ROWS -> height / 2f + (y - height / 2f) * bulge(x, y, width, height);
        };
    }

    private static float noise(int x, int y, int channel) {
        long bits = (((long) y << 32) + 4L * x + channel) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 32)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 29)) * 0x94D049BB133111EBL;
        return (bits >>> 40) * 0x1p-24f;
    }

    private static float blobs(int x, int y) {
        return wave(x * 0.011f + wave(y * 0.002f)) * wave(y * 0.014f + wave(x * 0.003f));
    }

    /** Returns a triangle wave between 0 and 1, of a phase that is not negative. */
    private static float wave(float phase) {
        return Math.abs(2 * (phase - (int) phase) - 1);
    }

    private static float bulge(int x, int y, int width, int height) {
        float across = 2f * x / width - 1;
        float down = 2f * y / height - 1;
        return 0.95f + 0.05f * (across * across + down * down);
    }
}
