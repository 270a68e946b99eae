package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.pixels.Picture;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.w3c.dom.Element;

/** GDAL's two tags: the no-data value, and the XML that describes the dataset and its bands. */
final class GdalTags {
    /** Programs print the largest float with too few digits, so whatever lies beyond this stands for it. */
    private static final double NEARLY_LARGEST = 3.4028e38;

    private static final Set<String> UNIT_ROLES = Set.of("scale", "offset", "unittype");

    private GdalTags() {}

    /** Returns the no-data value as a sample has it, or nothing if no sample can. */
    static OptionalDouble noData(String written, PixelType type) {
        String text = written.strip().toLowerCase(Locale.ROOT).replace(',', '.');
        OptionalDouble declared = text.matches(".*(nan|#ind).*")
                ? OptionalDouble.of(Double.NaN)
                : text.contains("inf")
                        ? OptionalDouble.of(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY)
                        : TagText.number(text);
        return declared.stream()
                .filter(value -> type == PixelType.F32 || Double.compare(stored(value, type), value + 0.0) == 0)
                .map(value -> stored(value, type))
                .findFirst();
    }

    /** Returns the sample that a conversion to a type makes of a value. */
    static double stored(double value, PixelType type) {
        boolean overflows = Double.isFinite(value) && Double.isInfinite(type.stored(value));
        return overflows ? Math.copySign(Float.MAX_VALUE, value) : type.stored(value) + 0.0;
    }

    /** Gives the samples that stand for a no-data value near the largest float exactly that value. */
    static void unify(Picture picture, double noData) {
        if (picture.type() == PixelType.F32 && Double.isFinite(noData) && Math.abs(noData) > NEARLY_LARGEST) {
            for (int i = 0; i < picture.sampleCount(); i++) {
                double sample = picture.sample(i);
                if (Double.isFinite(sample) && sample * Math.signum(noData) > NEARLY_LARGEST) {
                    picture.setSample(i, noData);
                }
            }
        }
    }

    /** Gives a no-data value to the samples that hold it as nearly as floats of 16 or 24 bits can. */
    static void unifyNarrow(Picture picture, double noData, int bits) {
        boolean half = bits == Short.SIZE;
        double spacing = Math.scalb(1.0, Math.getExponent(noData) - (half ? 10 : 16));
        boolean overflows = Math.getExponent(noData) > (half ? 15 : 63);
        for (int i = 0; Double.isFinite(noData) && i < picture.sampleCount(); i++) {
            double sample = picture.sample(i);
            if (overflows ? sample == noData * Double.POSITIVE_INFINITY : Math.abs(sample - noData) < spacing) {
                picture.setSample(i, noData);
            }
        }
    }

    /** Takes out the values that mark a pixel as missing where all its bands have them, and returns them. */
    static double[] takeMissingPixel(TagDirectory tags) {
        Predicate<Element> names = item -> item.getAttribute("name").equals("NODATA_VALUES");
        if (!tags.text(Tags.GDAL_METADATA).contains("NODATA_VALUES")) {
            return new double[0];
        }
        double[] values = items(tags).stream()
                .filter(names)
                .flatMap(item -> Arrays.stream(item.getTextContent().split("\\s+")))
                .flatMapToDouble(word -> TagText.number(word).stream())
                .toArray();
        removeItems(tags, names);
        return values;
    }

    static TiffField toField(double noData) {
        if (!Double.isFinite(noData)) {
            return TiffField.text(Double.isNaN(noData) ? "nan" : noData < 0 ? "-inf" : "inf");
        }
        return TiffField.text(noData == (int) noData ? String.valueOf((int) noData) : String.valueOf(noData));
    }

    /** Removes the statistics, and what describes the file's storage. */
    static void removeOutdated(TagDirectory tags, Findings findings) {
        if (tags.has(Tags.GDAL_METADATA)
                && TagText.parse(tags.text(Tags.GDAL_METADATA)).isEmpty()) {
            findings.skip("GDAL's metadata, which is damaged");
        }
        removeItems(tags, item -> isOutdated(item.getAttribute("name"), item.getAttribute("domain")));
    }

    static boolean isOutdated(String name, String domain) {
        return name.matches("STATISTICS_.*|OVR_RESAMPLING_ALG|PyramidResamplingType")
                || domain.equals("IMAGE_STRUCTURE");
    }

    /** Removes what GDAL copies from a photograph. */
    static void removePersonal(TagDirectory tags) {
        removeItems(tags, item -> isPersonal(item.getAttribute("name"), item.getAttribute("domain")));
    }

    static boolean isPersonal(String name, String domain) {
        return name.matches("(EXIF|TIFFTAG)_.*|COMMENT") || domain.matches("EXIF|xml:XMP");
    }

    /** Removes what no longer describes the bands. */
    static void fit(TagDirectory tags, PageForm form, PageForm source, Consumer<String> lose) {
        if (!form.inFileUnits() && removeItems(tags, item -> UNIT_ROLES.contains(item.getAttribute("role")))) {
            lose.accept("GDAL's scale, offset and unit, since the steps have changed the values");
        }
        int bands = form.bands().count();
        boolean asMany = bands == source.bands().count();
        if (!asMany || !form.inFileBands()) {
            // Which bands remain is not known, so only what was said of all alike still holds.
            Map<List<String>, Long> counts =
                    items(tags).stream().collect(Collectors.groupingBy(GdalTags::statement, Collectors.counting()));
            if (removeItems(
                    tags,
                    item -> item.hasAttribute("sample")
                            && !(asMany && item.getAttribute("role").equals("colorinterp"))
                            && counts.getOrDefault(statement(item), 0L)
                                    < source.bands().count())) {
                lose.accept("GDAL's metadata of each band, since the bands have changed");
            }
            removeItems(
                    tags, item -> TagText.number(item.getAttribute("sample")).orElse(0) >= bands);
        }
    }

    static List<Element> items(TagDirectory tags) {
        return tags.field(Tags.GDAL_METADATA)
                .flatMap(field -> TagText.parse(field.text()))
                .map(root -> TagText.children(root, "Item"))
                .orElse(List.of());
    }

    private static List<String> statement(Element item) {
        return List.of(item.getAttribute("name"), item.getAttribute("domain"), item.getTextContent());
    }

    /** Returns whether any item was removed. The tag goes with its last item. */
    private static boolean removeItems(TagDirectory tags, Predicate<Element> unwanted) {
        TiffField field = tags.fields().remove(Tags.GDAL_METADATA);
        Optional<Element> root = field == null ? Optional.empty() : TagText.parse(field.text());
        List<Element> items =
                root.map(present -> TagText.children(present, "Item")).orElse(List.of());
        List<Element> removed = items.stream().filter(unwanted).toList();
        removed.forEach(TagText::remove);
        if (removed.size() < items.size()) {
            tags.put(Tags.GDAL_METADATA, TiffField.text(TagText.print(root.orElseThrow())));
        }
        return !removed.isEmpty();
    }
}
