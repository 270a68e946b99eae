package filtersmith.processor.internal.passes;

/** How something may differ among the samples that one thread computes in step. */
public record Variation(boolean byPixel, boolean byChannel) {
    public static final Variation NONE = new Variation(false, false);
    public static final Variation BY_PIXEL = new Variation(true, false);
    public static final Variation BY_CHANNEL = new Variation(false, true);
    public static final Variation BY_SAMPLE = new Variation(true, true);

    public Variation or(Variation other) {
        return new Variation(byPixel || other.byPixel, byChannel || other.byChannel);
    }

    public Variation without(Variation other) {
        return new Variation(byPixel && !other.byPixel, byChannel && !other.byChannel);
    }
}
