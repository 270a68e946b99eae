package filtersmith.io.internal.tiff;

import filtersmith.io.Metadata;
import filtersmith.io.Placement;
import filtersmith.io.Resolution;
import filtersmith.io.internal.embedded.IccProfiles;
import filtersmith.io.internal.embedded.PhotoshopResources;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of {@link Metadata} that have tags of their own, each way. */
final class MetadataTags {
    private static final List<Resolution.Unit> UNITS =
            List.of(Resolution.Unit.NONE, Resolution.Unit.INCH, Resolution.Unit.CENTIMETRE);

    private MetadataTags() {}

    static Metadata addTo(Metadata metadata, TagDirectory tags, boolean colour) {
        return metadata.withResolution(resolution(tags))
                .withPlacement(placement(tags))
                .withProfile(tags.field(Tags.PROFILE)
                        .map(TiffField::toArray)
                        .filter(profile -> IccProfiles.suits(profile, colour))
                        .orElse(null))
                .withXmp(tags.text(Tags.XMP).isBlank() ? null : tags.text(Tags.XMP))
                .withIptc(iptc(tags).map(TiffField::toArray).orElse(null));
    }

    private static Optional<TiffField> iptc(TagDirectory tags) {
        return tags.field(Tags.IPTC)
                .or(() -> tags.field(Tags.PHOTOSHOP)
                        .flatMap(field -> PhotoshopResources.of(field.toArray()))
                        .map(resources -> new TiffField(TiffField.BYTE, resources.iptc()))
                        .filter(records -> records.count() > 0));
    }

    static void putInto(TagDirectory tags, Metadata metadata) {
        metadata.resolution()
                .ifPresent(resolution -> tags.put(Tags.X_RESOLUTION, TiffField.rational(resolution.x()))
                        .put(Tags.Y_RESOLUTION, TiffField.rational(resolution.y()))
                        .putShort(Tags.RESOLUTION_UNIT, UNITS.indexOf(resolution.unit()) + 1));
        metadata.placement().ifPresent(placement -> {
            tags.put(Tags.TIE_POINTS, TiffField.doubles(placement.tiePoints()))
                    .put(Tags.PIXEL_SCALE, TiffField.doubles(placement.pixelScale()))
                    .put(Tags.TRANSFORMATION, TiffField.doubles(placement.transformation()))
                    .put(Tags.GEO_KEYS, TiffField.shorts(placement.keys()))
                    .put(Tags.GEO_NUMBERS, TiffField.doubles(placement.keyNumbers()));
            if (!placement.keyText().isEmpty()) {
                byte[] text = (placement.keyText() + '\0').getBytes(StandardCharsets.ISO_8859_1);
                tags.put(Tags.GEO_TEXT, TiffField.of(TiffField.ASCII, text));
            }
        });
        metadata.profile().ifPresent(profile -> tags.put(Tags.PROFILE, TiffField.of(TiffField.UNDEFINED, profile)));
        metadata.xmp()
                .ifPresent(
                        xmp -> tags.put(Tags.XMP, TiffField.of(TiffField.BYTE, xmp.getBytes(StandardCharsets.UTF_8))));
        metadata.iptc()
                .ifPresent(iptc ->
                        tags.put(Tags.IPTC, TiffField.of(TiffField.LONG, Arrays.copyOf(iptc, (iptc.length + 3) & ~3))));
    }

    private static @Nullable Resolution resolution(TagDirectory tags) {
        double x = tags.numbers(Tags.X_RESOLUTION, 0)[0];
        double y = tags.numbers(Tags.Y_RESOLUTION, x)[0];
        int code = tags.integer(Tags.RESOLUTION_UNIT, 2);
        Resolution.Unit unit = code >= 1 && code <= UNITS.size() ? UNITS.get(code - 1) : Resolution.Unit.NONE;
        boolean says = x > 0 && y > 0 && Double.isFinite(x + y) && (unit != Resolution.Unit.NONE || x != 1 || y != 1);
        return says ? new Resolution(x, y, unit) : null;
    }

    static @Nullable Placement placement(TagDirectory tags) {
        if (Stream.of(Tags.TIE_POINTS, Tags.PIXEL_SCALE, Tags.TRANSFORMATION, Tags.GEO_KEYS)
                .noneMatch(tags::has)) {
            return null;
        }
        // The keys count the text's bytes, so each stays one character.
        String text = tags.field(Tags.GEO_TEXT)
                .map(field -> new String(field.toArray(), StandardCharsets.ISO_8859_1))
                .orElse("");
        return new Placement(
                tags.doubles(Tags.TIE_POINTS),
                tags.doubles(Tags.PIXEL_SCALE),
                tags.doubles(Tags.TRANSFORMATION),
                tags.integers(Tags.GEO_KEYS),
                tags.doubles(Tags.GEO_NUMBERS),
                text.endsWith("\0") ? text.substring(0, text.length() - 1) : text);
    }
}
