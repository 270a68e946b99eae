package filtersmith.cli.internal.stills;

/**
 * What a file says about its samples that a decoded raster does not show. Only TIFF has a choice.
 *
 * @param doubleWithAlpha whether the page has 64-bit samples and an alpha channel
 */
record Encoding(Kind kind, boolean premultiplied, boolean doubleWithAlpha) {
    static final Encoding USUAL = new Encoding(Kind.UNSIGNED, false, false);

    enum Kind {
        UNSIGNED,
        SIGNED,
        FLOATING
    }
}
