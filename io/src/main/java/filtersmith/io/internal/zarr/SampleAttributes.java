package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import filtersmith.PixelType;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.BandLegend;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and writes what an array says of its samples: which bands are colour or alpha, no-data, and white. */
final class SampleAttributes {
    static final String BANDS = "COLOR_INTERPRETATION";

    /** The attributes that are written afresh, and statistics. */
    static final Pattern KEYS = Pattern.compile(
            BANDS + "|_FillValue|_Unsigned|missing_value|nodata|filtersmith|STATISTICS_.*|actual_range");

    /** Those that hold only while the values keep their units. */
    static final Pattern UNIT_KEYS = Pattern.compile("scale_factor|add_offset|units|valid_(range|min|max)");

    static final String NO_DATA = "_FillValue";
    private static final String OWN = "filtersmith";
    private static final String FILL_IS_DATA = "fill_value_is_data";
    private static final List<String> RGB = List.of("Red", "Green", "Blue");

    private SampleAttributes() {}

    /** Returns GDAL's word for each band of an array, or none. */
    static List<String> bandWords(JsonObject attributes) {
        return texts(attributes, BANDS);
    }

    private static List<String> texts(JsonObject attributes, String key) {
        String only = Json.text(attributes, key);
        return only.isEmpty()
                ? Json.list(attributes, key).stream().map(Json::text).toList()
                : List.of(only);
    }

    /** Three bands of which nothing is said are colour, unless they are a map's. */
    static Bands bands(List<String> words, int count, boolean isMap) {
        if (words.size() != count) {
            return new Bands(count, count == RGB.size() && !isMap, Bands.NO_ALPHA);
        }
        int alpha = words.indexOf("Alpha");
        return new Bands(count, Collections.indexOfSubList(words, RGB) == 0, alpha > 0 ? alpha : Bands.NO_ALPHA);
    }

    /** Returns the values that mark missing samples. The first is the no-data value, and the others are read as that. */
    static List<Double> marks(ZarrArray array, boolean isOme) {
        JsonObject attributes = array.node.attributes();
        List<JsonElement> stated = Stream.of(NO_DATA, "missing_value", "nodata")
                .filter(attributes::has)
                .flatMap(key -> attributes.get(key).isJsonArray()
                        ? Json.list(attributes, key).stream()
                        : Stream.of(attributes.get(key)))
                .toList();
        // Beside a stated value, a fill value of 0 is only the writer's default.
        DoubleStream fill = array.fill.stream()
                .filter(value -> !isOme && fillMarksNoData(attributes) && (stated.isEmpty() || value != 0));
        return DoubleStream.concat(stated.stream().flatMapToDouble(mark -> array.value(decoded(mark)).stream()), fill)
                .boxed()
                .distinct()
                .toList();
    }

    /** In version 3, xarray spells a float as its bytes in Base64. */
    static JsonElement decoded(JsonElement mark) {
        String coded = Json.text(mark);
        return coded.matches("[A-Za-z0-9+/]{11}=")
                ? ZarrType.FLOAT64.written(ByteBuffer.wrap(Base64.getDecoder().decode(coded))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getDouble())
                : mark;
    }

    static JsonElement coded(double mark) {
        return Json.tree(Base64.getEncoder()
                .encodeToString(ElementType.of(ZarrType.FLOAT64).ofBits(Double.doubleToLongBits(mark))));
    }

    /** It does for GDAL, and for xarray in version 2. For other programs it is what was never written, most often a valid 0. */
    private static boolean fillMarksNoData(JsonObject attributes) {
        return Stream.of(BANDS, "AREA_OR_POINT", "_CRS", ZarrNode.DIMENSIONS).anyMatch(attributes::has)
                && !Json.object(attributes, OWN).has(FILL_IS_DATA);
    }

    /** Takes the number of bands, which {@code long_name} names as rioxarray does. */
    static BandLegend legend(JsonObject attributes, int bands) {
        List<String> names = texts(attributes, "long_name");
        double scale = Json.number(Json.get(attributes, "scale_factor"));
        double offset = Json.number(Json.get(attributes, "add_offset"));
        return new BandLegend(
                names.size() == bands ? names : List.of(),
                Double.isNaN(scale) ? 1 : scale,
                Double.isNaN(offset) ? 0 : offset,
                Json.text(attributes, "units"));
    }

    static void putLegend(JsonObject attributes, BandLegend legend) {
        if (!legend.names().isEmpty()) {
            attributes.add(
                    "long_name",
                    Json.tree(legend.names().size() == 1 ? legend.names().get(0) : legend.names()));
        }
        if (legend.isScaled()) {
            attributes.addProperty("scale_factor", legend.scale());
            attributes.addProperty("add_offset", legend.offset());
        }
        if (!legend.unit().isEmpty()) {
            attributes.addProperty("units", legend.unit());
        }
    }

    static Metadata withWhite(Metadata metadata, ZarrArray array) {
        double white = Json.number(Json.get(Json.get(array.node.attributes(), OWN), "white"));
        return white >= 1 && white < Picture.white(array.type.pixels) ? metadata.withWhite((int) white) : metadata;
    }

    /** Removes the lists with an entry for each of the bands that were read, such as rioxarray's names, once those have changed. */
    static void removeOfOldBands(
            JsonObject attributes, int bands, PageShape shape, Metadata metadata, Consumer<String> lose) {
        if (bands > 1 && (bands != shape.bands() || !metadata.inFileBands())) {
            List<String> lists = attributes.keySet().stream()
                    .filter(key -> Json.list(attributes, key).size() == bands
                            && !UNIT_KEYS.matcher(key).matches())
                    .toList();
            lists.forEach(attributes::remove);
            if (!lists.isEmpty()) {
                lose.accept("what " + FoundImage.listed(lists) + " said of each band, since the bands have changed");
            }
        }
    }

    /** Says what the bands are, wherever a reader would not assume it. */
    static void putBands(JsonObject attributes, PageShape shape, Metadata metadata, StoreAxes axes) {
        Bands bands = Bands.of(shape);
        boolean isMap = metadata.placement().isPresent();
        List<String> words = ZarrOrigin.of(metadata).map(ZarrOrigin::bandWords).orElse(List.of());
        if (words.size() != bands.count() || !bands(words, bands.count(), isMap).equals(bands)) {
            if (bands(List.of(), bands.count(), isMap).equals(bands) && !(axes.isOme() && bands.count() > 1)) {
                return;
            }
            words = IntStream.range(0, bands.count())
                    .mapToObj(band -> band == bands.alpha()
                            ? "Alpha"
                            : bands.colour() && band < RGB.size() ? RGB.get(band) : band == 0 ? "Gray" : "Undefined")
                    .toList();
        }
        attributes.add(BANDS, Json.tree(words.size() == 1 ? words.get(0) : words));
    }

    /** Adds the no-data value and white to attributes that are otherwise complete, and returns the fill value. */
    static JsonElement putValues(
            JsonObject attributes,
            PixelType pixels,
            Metadata metadata,
            int version,
            boolean isOme,
            Consumer<String> lose) {
        ZarrType type = ZarrType.of(pixels);
        JsonObject own = new JsonObject();
        metadata.white().ifPresent(white -> own.addProperty("white", white));
        boolean marks = !isOme && fillMarksNoData(attributes);
        OptionalDouble oldFill = ZarrOrigin.of(metadata).map(ZarrOrigin::fill).orElse(OptionalDouble.empty());
        double value = pixels.stored(metadata.noData().orElse(oldFill.orElse(0)));
        JsonElement fill = type.written(value);
        if (metadata.noData().isPresent() && (version == 3 || !marks)) {
            attributes.add(NO_DATA, version == 2 || pixels.isInteger() ? fill : coded(value));
        } else if (metadata.noData().isEmpty() && marks && version == 2) {
            fill = JsonNull.INSTANCE;
        } else if (metadata.noData().isEmpty() && marks) {
            // Version 3 has no null, and GDAL takes any value for no-data.
            own.addProperty(FILL_IS_DATA, true);
            fill = pixels.isInteger() ? fill : type.written(Double.NaN);
        }
        if (metadata.placement().isPresent()
                && metadata.noData().isEmpty()
                && version == 3
                && pixels.isInteger()
                && oldFill.isEmpty()) {
            lose.accept("that 0 is data, which only version 2 can tell GDAL");
        }
        if (!own.isEmpty()) {
            attributes.add(OWN, own);
        }
        return fill;
    }
}
