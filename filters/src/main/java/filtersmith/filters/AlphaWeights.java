package filtersmith.filters;

/** Where {@link MissingPixelsFilter} finds the alpha by which means weight colours. */
public enum AlphaWeights {
    /** Nowhere: all pixels count alike. */
    NONE,
    /** In the fourth channel, if the image has one. That of AC4 stays, and that of C4 takes the plain filter. */
    FOURTH_CHANNEL,
    /** In a further C1 image, after the filter's inputs. Every step uses it as it is. */
    PLANE,
    /** In such an image, which goes through the plain filter step by step, as the fourth channel of C4 does. */
    FILTERED_PLANE;

    boolean isPlane() {
        return this == PLANE || this == FILTERED_PLANE;
    }
}
