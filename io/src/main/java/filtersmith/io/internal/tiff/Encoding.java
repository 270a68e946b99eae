package filtersmith.io.internal.tiff;

/**
 * What a file says about its samples that a decoded raster does not show. Only TIFF has a choice.
 *
 * @param needsJdk whether TwelveMonkeys cannot read it: 64-bit samples with alpha, or unnamed bands as separate planes
 * @param unnamedBands whether it has bands that it calls neither colour nor alpha, as satellite images do
 */
record Encoding(Kind kind, boolean premultiplied, boolean needsJdk, boolean unnamedBands) {
    static final Encoding USUAL = new Encoding(Kind.UNSIGNED, false, false, false);

    enum Kind {
        UNSIGNED,
        SIGNED,
        FLOATING
    }
}
