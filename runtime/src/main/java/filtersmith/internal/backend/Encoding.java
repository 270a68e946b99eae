package filtersmith.internal.backend;

/** How the samples of a view lie in memory. Images have plain pixels; the rest are for results that go into tensors. */
public enum Encoding {
    PIXELS,
    /** Floats are rounded to 16 bits. */
    HALF_PIXELS,
    /** Each channel has all the parent's rows, and the next follows at once. */
    PLANES,
    HALF_PLANES;

    public static Encoding of(boolean planar, boolean half) {
        return planar ? (half ? HALF_PLANES : PLANES) : (half ? HALF_PIXELS : PIXELS);
    }

    public boolean isPlanar() {
        return this == PLANES || this == HALF_PLANES;
    }

    public boolean isHalf() {
        return this == HALF_PIXELS || this == HALF_PLANES;
    }
}
