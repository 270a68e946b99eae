package filtersmith.filters;

/** Ready colours for {@link ColourMapFilter}, from the lowest sample to the highest. */
public enum ColourScale {
    /**
     * From violet over green to yellow, ever lighter, so that it also reads in gray. These are 18 colours of the
     * public-domain scale by Nathaniel Smith, Stefan van der Walt and Eric Firing.
     */
    VIRIDIS,
    /** From black over red and yellow to white. */
    HOT,
    /** From dark blue over cyan and yellow to dark red. */
    JET;

    /** Returns evenly spaced colours, each as {@code 0xRRGGBB}. */
    public int[] colours() {
        return switch (this) {
            case VIRIDIS ->
                new int[] {
                    0x440154, 0x481769, 0x472A7A, 0x433D84, 0x3D4E8A, 0x355E8D, 0x2E6D8E, 0x297B8E, 0x23898E, 0x1F978B,
                    0x21A585, 0x2EB37C, 0x46C06F, 0x65CB5E, 0x89D548, 0xB0DD2F, 0xD8E219, 0xFDE725
                };
            case HOT -> new int[] {0x000000, 0x800000, 0xFF0000, 0xFF8000, 0xFFFF00, 0xFFFFFF};
            case JET ->
                new int[] {0x000080, 0x0000FF, 0x0080FF, 0x00FFFF, 0x80FF80, 0xFFFF00, 0xFF8000, 0xFF0000, 0x800000};
        };
    }
}
