package filtersmith.cli.internal.stills;

/**
 * What a file says about its samples that a decoded raster does not show. Only TIFF has a choice.
 *
 * @param doubleWithAlpha whether the page has 64-bit samples and an alpha channel
 * @param unnamedBands whether it has bands that it calls neither colour nor alpha, as satellite images do
 */
record Encoding(Kind kind, boolean premultiplied, boolean doubleWithAlpha, boolean unnamedBands) {
    static final Encoding USUAL = new Encoding(Kind.UNSIGNED, false, false, false);

    enum Kind {
        UNSIGNED,
        SIGNED,
        FLOATING
    }
}
