package filtersmith.io.internal.tiff;

import filtersmith.Affine;
import filtersmith.PixelType;
import filtersmith.io.Movement;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.embedded.PhotoshopResources;
import filtersmith.io.internal.moving.Placements;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the tags that go from TIFF to TIFF and have no other place in {@link Metadata}, and keeps them true. */
final class CarriedTags {
    /** A position, a white point and primaries, and ImageJ's table for the display range of deep samples. */
    private static final Set<Integer> BASELINE = Set.of(286, 287, 318, 319, Tags.COLOUR_MAP);

    private static final Set<Integer> LOWEST = Set.of(Tags.MIN_SAMPLE, Tags.TYPED_MIN_SAMPLE);
    private static final Set<Integer> HIGHEST = Set.of(Tags.MAX_SAMPLE, Tags.TYPED_MAX_SAMPLE);
    private static final Set<Integer> POSITION = Set.of(286, 287);

    /** Where the RPCs have the offsets and scales of the pixels, which they count by their centres. */
    private static final int RPC_ROW = 2;

    private static final int RPC_COLUMN = 3;
    private static final int RPC_ROW_SCALE = 7;
    private static final int RPC_COLUMN_SCALE = 8;

    private static final int FIRST_PRIVATE = 32_768;

    /** The private tags that are read elsewhere, or describe only the storage. */
    private static final Set<Integer> UNDERSTOOD = Set.of(
            32_995,
            32_996,
            Tags.DEPTH,
            Tags.TILE_DEPTH,
            Tags.PIXEL_SCALE,
            Tags.TIE_POINTS,
            Tags.TRANSFORMATION,
            Tags.GEO_KEYS,
            Tags.GEO_NUMBERS,
            Tags.GEO_TEXT,
            Tags.NO_DATA,
            Tags.IPTC,
            Tags.EXIF,
            Tags.GPS,
            Tags.PROFILE,
            Tags.IMAGEJ_LENGTHS,
            Tags.IMAGEJ_EXTRAS);

    /** MetaMorph's tags are longer than their counts say. */
    private static final Set<Integer> METAMORPH = Set.of(33_628, Tags.METAMORPH_PLANES, 33_630, 33_631);

    /** Values of the other types may be offsets into the file, which would lead nowhere in another. */
    private static final Set<Integer> PLAIN_TYPES = Set.of(
            TiffField.ASCII,
            TiffField.SHORT,
            TiffField.RATIONAL,
            TiffField.SIGNED_RATIONAL,
            TiffField.FLOAT,
            TiffField.DOUBLE);

    private CarriedTags() {}

    static TagDirectory of(TagDirectory page, Findings findings) {
        TagDirectory carried =
                page.only(tag -> BASELINE.contains(tag) || LOWEST.contains(tag) || HIGHEST.contains(tag));
        if (page.integer(Tags.PHOTOMETRIC, 0) != Photometry.BLACK_IS_ZERO || page.integer(Tags.BITS, 1) <= Byte.SIZE) {
            carried.fields().remove(Tags.COLOUR_MAP);
        }
        page.fields().tailMap(FIRST_PRIVATE).forEach((tag, field) -> {
            if (UNDERSTOOD.contains(tag) || TiffExif.DESCRIPTIVE.contains(tag)) {
                return;
            }
            Optional<PhotoshopResources> resources =
                    tag == Tags.PHOTOSHOP ? PhotoshopResources.of(field.toArray()) : Optional.empty();
            if (resources.isPresent()) {
                carried.put(
                        tag,
                        new TiffField(TiffField.BYTE, resources.get().others().slice()));
            } else if (PLAIN_TYPES.contains(field.type()) && !METAMORPH.contains(tag)) {
                carried.put(tag, field);
            } else {
                findings.skip(name(tag));
            }
        });
        GdalTags.removeOutdated(carried, findings);
        return carried;
    }

    /** Returns words for those whose loss is worth naming. */
    static Stream<String> names(TagDirectory carried) {
        return carried.fields().tailMap(FIRST_PRIVATE).keySet().stream().map(CarriedTags::name);
    }

    private static String name(int tag) {
        return switch (tag) {
            case Tags.GDAL_METADATA -> "GDAL's metadata";
            case Tags.RPC -> "the RPCs";
            case Tags.PHOTOSHOP -> "Photoshop's resources";
            case Tags.PHOTOSHOP_LAYERS -> "Photoshop's layers";
            default -> "private tag " + tag;
        };
    }

    /** Unknown tags may name anyone. */
    static TagDirectory stripped(TagDirectory carried) {
        TagDirectory kept = carried.only(tag -> tag < FIRST_PRIVATE || tag == Tags.RPC || tag == Tags.GDAL_METADATA);
        GdalTags.removePersonal(kept);
        return kept;
    }

    /** Returns them for a picture that has moved. Photoshop's paths are fractions of the picture. */
    static TagDirectory moved(TagDirectory carried, Movement movement, Consumer<String> lose) {
        TagDirectory kept = carried.only(tag -> true);
        if (!movement.onlyScales()) {
            if (kept.fields().keySet().removeAll(POSITION)) {
                lose.accept("the position on the page");
            }
            if (kept.fields().remove(Tags.PHOTOSHOP) != null) {
                lose.accept(name(Tags.PHOTOSHOP));
            }
        }
        if (kept.fields().remove(Tags.RPC) != null) {
            List<Double> terms = new ArrayList<>(carried.doubles(Tags.RPC));
            if (terms.size() > RPC_COLUMN_SCALE && movement.keepsDirections()) {
                Affine map = Placements.betweenCentres(movement.toResult().orElseThrow());
                terms.set(RPC_ROW, map.y(0, terms.get(RPC_ROW)));
                terms.set(RPC_COLUMN, map.x(terms.get(RPC_COLUMN), 0));
                terms.set(RPC_ROW_SCALE, map.yy() * terms.get(RPC_ROW_SCALE));
                terms.set(RPC_COLUMN_SCALE, map.xx() * terms.get(RPC_COLUMN_SCALE));
                kept.put(Tags.RPC, TiffField.doubles(terms));
            } else {
                lose.accept(name(Tags.RPC));
            }
        }
        return kept;
    }

    /** Returns those that still hold for a page. */
    static TagDirectory holding(TiffOrigin origin, PageForm form, Consumer<String> lose) {
        PageForm source = origin.form();
        boolean alike = form.type() == source.type()
                && form.bands().count() == source.bands().count();
        TagDirectory kept = origin.tags()
                .only(tag -> (LOWEST.contains(tag) || HIGHEST.contains(tag))
                        ? alike && form.inFileUnits()
                        : tag != Tags.COLOUR_MAP
                                || (form.hasTones() && form.bands().count() == 1 && form.type() != PixelType.U8));
        if (origin.movementTo(form).filter(moved -> moved.toSource().isEmpty()).isPresent()
                && kept.fields().remove(Tags.RPC) != null) {
            lose.accept("the RPCs, which fit another size");
        }
        GdalTags.fit(kept, form, source, lose);
        return kept;
    }

    /** Removes the limits that a sample of a page, or of a part of it, lies beyond. */
    static void removePassedLimits(TagDirectory tags, HostPage part) {
        Stream.concat(LOWEST.stream(), HIGHEST.stream())
                .filter(tag -> tags.has(tag) && !bounds(tags, tag, part))
                .forEach(tag -> tags.fields().remove(tag));
    }

    /** Returns whether no sample lies beyond the limit in a tag, which has one value or one for each band. */
    private static boolean bounds(TagDirectory tags, int tag, HostPage page) {
        Picture picture = page.picture();
        double noData = page.metadata().noData().orElse(Double.NaN);
        double[] limits = tags.numbers(tag);
        double sign = LOWEST.contains(tag) ? -1 : 1;
        return IntStream.range(0, picture.sampleCount())
                .noneMatch(i -> picture.sample(i) != noData
                        && sign * picture.sample(i)
                                > sign * limits[Math.min(i % picture.channels(), limits.length - 1)]);
    }
}
