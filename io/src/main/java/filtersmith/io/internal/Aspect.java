package filtersmith.io.internal;

import filtersmith.io.Metadata;

/** The parts of {@link Metadata} that a format may be unable to hold. */
public enum Aspect {
    WHITE("the white level"),
    NO_DATA("the no-data value"),
    DISPLAY_TABLE("the display table"),
    INVERTED("the inverted scale"),
    RESOLUTION("the resolution"),
    PROFILE("the colour profile"),
    COLOUR_TAGS("the gamma and colour tags"),
    EXIF("EXIF"),
    XMP("XMP"),
    IPTC("IPTC"),
    TEXTS("comments"),
    PLACEMENT("the geographic placement"),
    AXES("the axes and scale"),
    ANIMATION("the timing of the animation");

    private final String words;

    Aspect(String words) {
        this.words = words;
    }

    public boolean isIn(Metadata metadata) {
        return switch (this) {
            case WHITE -> metadata.white().isPresent();
            case NO_DATA -> metadata.noData().isPresent();
            case DISPLAY_TABLE -> metadata.displayTable().isPresent();
            case INVERTED -> metadata.inverted();
            case RESOLUTION -> metadata.resolution().isPresent();
            case PROFILE -> metadata.profile().isPresent();
            case COLOUR_TAGS -> metadata.colourTags().isPresent();
            case EXIF -> metadata.exif().isPresent();
            case XMP -> metadata.xmp().isPresent();
            case IPTC -> metadata.iptc().isPresent();
            case TEXTS -> !metadata.texts().isEmpty();
            case PLACEMENT -> metadata.placement().isPresent();
            case ANIMATION -> metadata.animation().isPresent();
            case AXES -> metadata.axes().isPresent();
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
