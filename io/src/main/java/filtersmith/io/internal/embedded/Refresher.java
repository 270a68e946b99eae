package filtersmith.io.internal.embedded;

import filtersmith.io.ColourTags;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import java.util.Optional;
import java.util.function.Consumer;

/** Brings metadata into line with the pixels that it accompanies. */
public final class Refresher {
    private Refresher() {}

    /**
     * Returns the metadata with EXIF and XMP that describe this upright picture, and without a profile that does not.
     *
     * @param dropped is told a noun phrase for each part that is left out
     */
    public static Metadata describing(PageShape picture, Metadata metadata, Consumer<String> dropped) {
        int width = picture.size().width();
        int height = picture.size().height();
        Optional<byte[]> exif = metadata.exif()
                .flatMap(ExifBlock::of)
                .map(block -> block.describing(width, height, metadata.resolution()));
        Optional<String> xmp =
                metadata.xmp().flatMap(text -> XmpPacket.describing(text, width, height, metadata.resolution()));
        Optional<byte[]> profile = metadata.profile().filter(bytes -> IccProfiles.suits(bytes, picture.colour()));
        if (exif.isEmpty() && metadata.exif().isPresent()) {
            dropped.accept("damaged EXIF, with any orientation that it gave");
        }
        if (xmp.isEmpty() && metadata.xmp().isPresent()) {
            dropped.accept("damaged XMP");
        }
        if (profile.isEmpty() && metadata.profile().isPresent()) {
            dropped.accept("a colour profile that is not one for " + (picture.colour() ? "RGB" : "gray"));
        }
        return metadata.withExif(exif.orElse(null)).withXmp(xmp.orElse(null)).withProfile(profile.orElse(null));
    }

    /** For a format without PNG's colour tags: removes those that say nothing new, and says others with a profile. */
    public static Metadata withoutColourTags(PageShape picture, Metadata metadata, boolean holdsProfile) {
        ColourTags tags = metadata.colourTags().orElse(null);
        if (tags == null || IccProfiles.areSrgb(tags)) {
            return metadata.withColourTags(null);
        }
        if (!tags.codePoints().isEmpty() || !holdsProfile) {
            return metadata;
        }
        return metadata.profile()
                .or(() -> IccProfiles.of(tags, picture.colour()))
                .map(profile -> metadata.withProfile(profile).withColourTags(null))
                .orElse(metadata);
    }
}
