package filtersmith.io;

/** What a {@link PageFilter} does with alpha. */
public enum AlphaRule {
    /** It stays as it is, and means weight colours by it. */
    KEEP,
    /** It goes through the filter too, and means weight colours by it. RGB with alpha arrives as C4. */
    FILTER,
    /** It is removed before the filter runs. */
    DROP
}
