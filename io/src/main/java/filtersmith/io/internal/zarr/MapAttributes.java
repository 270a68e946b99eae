package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.io.Placement;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.moving.Placements;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where an array lies on the earth, as GDAL, xarray and the conventions {@code proj} and {@code spatial} say it.
 *
 * @param grid from a pixel's corner to its place
 * @param system the coordinate system as WKT or a code, or an empty text
 * @param read the attributes of the neighbouring arrays that gave these, by their names
 */
record MapAttributes(Optional<Affine> grid, String system, Map<String, JsonObject> read) {
    /** The attributes that are written afresh. */
    static final Pattern KEYS = Pattern.compile("_CRS|(proj|spatial):.*|zarr_conventions|grid_mapping|coordinates");

    static final MapAttributes NONE = new MapAttributes(Optional.empty(), "", Map.of());

 private static final String TRANSFORM = "GeoTransform";
 private static final Pattern CODE = Pattern.compile(
            "(?:^EPSG:|^http://www.opengis.net/def/crs/EPSG/0/|(?:ID|AUTHORITY)\\[\"EPSG\", ?\"?)(\\d{1,5})(?:\"?]\\s*])?\\s*$");
    private static final Pattern SIDE_SYSTEM = Pattern.compile("<SRS[^<>]*+>([^<]*+)</SRS>");
    private static final int FIRST_GEOGRAPHIC = 3819;
    private static final int ONLY_PROJECTED = 21_000;
    private static final int MOST_COORDINATES = 1 << 22;

    /** Coordinates of 32 bits are no more even than this part of a pixel. */
    private static final double UNEVEN = 0.02;

    static MapAttributes of(FoundImage image, List<ZarrAxis> axes) throws IOException {
        JsonObject said =
                Json.only(image.groupAttributes(), key -> KEYS.matcher(key).matches());
        image.arrays().get(0).attributes().asMap().forEach(said::add);
        Map<String, JsonObject> read = new HashMap<>();
        Optional<Affine> centres = ofCoordinates(image, axes, read);
        String mapping = CoordinateLinks.mapping(said);
JsonObject mapped = image.neighbour(mapping).map(ZarrNode::attributes).orElseGet(JsonObject::new);
// Slicing in xarray leaves the mapping's own numbers stale.
boolean hasCentres = image.neighbour(axes.get(ZarrAxis.find(axes, 'X')).name()).isPresent();
double shift = Json.text(said, "spatial:registration").equals("node") ? -0.5 : 0;
        Optional<Affine> grid = Json.numbers(said, "spatial:transform", 6)
                .map(m -> new Affine(1, 0, shift, 0, 1, shift).then(new Affine(m[0], m[1], m[2], m[3], m[4], m[5])))
                .or(() -> centres)
.or(() -> hasCentres ? Optional.empty() : ofMapping(mapped));
        String beside = image.group().isPresent()
                ? image.group().get().folder().text("pam.aux.xml").orElse("")
                : "";
        String system = Stream.of(
                        Json.text(Json.get(said, "_CRS"), "wkt"),
                        Json.text(Json.get(said, "_CRS"), "url"),
                        Json.text(said, "proj:wkt2"),
                        Json.text(said, "proj:code"),
                        Json.text(mapped, "crs_wkt"),
                        SIDE_SYSTEM
                                .matcher(beside)
                                .results()
                                .findFirst()
                                .map(found ->
                                        found.group(1).replace("&quot;", "\"").replace("&amp;", "&"))
                                .orElse(""))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        if (mapped.has("crs_wkt")) {
            read.put(mapping, mapped);
        }
        return new MapAttributes(grid, system, read);
    }

    private static Optional<Affine> ofMapping(JsonObject attributes) {
        double[] m = Pattern.compile("\\s+").splitAsStream(Json.text(attributes, TRANSFORM).strip())
                .mapToDouble(word -> word.matches("-?\\d+(\\.\\d*)?([eE][-+]?\\d{1,2})?") ? Double.parseDouble(word) : Double.NaN)
                .toArray();
        return m.length == 6 && DoubleStream.of(m).allMatch(Double::isFinite)
                ? Optional.of(new Affine(m[1], m[2], m[0], m[4], m[5], m[3]))
                : Optional.empty();
    }

    private static Optional<Affine> ofCoordinates(FoundImage image, List<ZarrAxis> axes, Map<String, JsonObject> read)
            throws IOException {
        Map<String, JsonObject> found = new HashMap<>();
        Optional<double[]> x;
Optional<double[]> y;
try {
x = coordinates(image, axes.get(ZarrAxis.find(axes, 'X')), found);
y = coordinates(image, axes.get(ZarrAxis.find(axes, 'Y')), found);
} catch (FileProblem noNumbers) {
// As coordinates, they are kept or else named.
return Optional.empty();
}
        if (x.isEmpty() || y.isEmpty()) {
            return Optional.empty();
        }
        read.putAll(found);
        return Optional.of(new Affine(x.get()[0], 0, x.get()[1], 0, y.get()[0], y.get()[1]));
    }

    /** Returns the step and the first pixel's edge, if an array gives evenly spaced centres. */
    private static Optional<double[]> coordinates(FoundImage image, ZarrAxis axis, Map<String, JsonObject> found)
            throws IOException {
        int count = axis.length();
        Optional<ZarrNode> node = image.neighbour(axis.name())
                .filter(array -> array.rank() == 1 && !array.attributes().has("scale_factor"));
        if (node.isEmpty() || count < 2 || count > MOST_COORDINATES) {
            return Optional.empty();
        }
        ZarrArray array = new ZarrArray(node.get(), new KeptBytes());
        if (array.shape[0] != count) {
            return Optional.empty();
        }
        Picture centres = Picture.blank(array.type.pixels, count, 1, 1);
        for (int start = 0; start < count; start += array.chunk[0]) {
            Optional<byte[]> chunk = array.chunk(new int[] {start / array.chunk[0]}, false);
            if (chunk.isEmpty()) {
                for (int i = start; i < Math.min(count, start + array.chunk[0]); i++) {
                    centres.setSample(i, array.fill.orElse(0));
                }
                continue;
            }
            centres.bytes()
                    .put(
                            start * array.strides[0],
                            chunk.get(),
                            0,
                            Math.min(array.chunk[0], count - start) * array.strides[0]);
        }
        double first = centres.sample(0);
        double step = (centres.sample(count - 1) - first) / (count - 1);
        found.put(axis.name(), node.get().attributes());
        return IntStream.range(0, count)
                        .allMatch(i -> Math.abs(centres.sample(i) - first - i * step) < UNEVEN * Math.abs(step))
                ? Optional.of(new double[] {step, first - step / 2})
                : Optional.empty();
    }

    /** Returns the system's number at EPSG, if it is one that GeoTIFF names by a single key. */
    OptionalInt code() {
        Matcher code = CODE.matcher(system);
        return code.find() && !system.startsWith("COMP") && GeoKeys.isCode(Integer.parseInt(code.group(1)))
                ? OptionalInt.of(Integer.parseInt(code.group(1)))
                : OptionalInt.empty();
    }

    Optional<Placement> placement(Size size) {
        if (grid.isEmpty() && system.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Placements.of(
                grid, code().isPresent() ? GeoKeys.naming(code().getAsInt(), isInDegrees(size)) : List.of()));
    }

    /** A bare code does not say, and both kinds share a range of codes. There, projected maps reach beyond 361. */
    private boolean isInDegrees(Size size) {
        if (system.contains("[")) {
            return system.startsWith("GEO");
        }
        int code = code().orElse(0);
        return code >= FIRST_GEOGRAPHIC
                && code < ONLY_PROJECTED
                && grid.map(map -> DoubleStream.of(
                                        map.x0(),
                                        map.y0(),
                                        map.x(size.width(), size.height()),
                                        map.y(size.width(), size.height()))
                                .allMatch(place -> Math.abs(place) <= 361))
                        .orElse(code / 1000 == 4);
    }

    /** Returns those of a placement, with the words that its store had for the system as long as that is the same. */
    static MapAttributes of(Placement placement, Optional<MapAttributes> old, Consumer<String> lose) {
        GeoKeys keys = new GeoKeys(placement);
        String named = keys.system().orElse("");
        if (named.isEmpty() && keys.describeSystem()) {
            lose.accept("the coordinate system, which has no EPSG code and is of an unusual kind");
        }
        Optional<Affine> grid = Placements.grid(placement);
        if (grid.isEmpty()
                && !(placement.tiePoints().isEmpty() && placement.pixelScale().isEmpty())) {
            lose.accept("the geographic placement, which is no grid");
        }
        String system = old.filter(was -> named.equals(
                        was.code().isPresent() ? "EPSG:" + was.code().getAsInt() : ""))
                .map(MapAttributes::system)
                .orElse(named);
        return new MapAttributes(grid, system, old.map(MapAttributes::read).orElse(Map.of()));
    }

    void putInto(JsonObject attributes, List<ZarrAxis> axes) {
        List<JsonObject> conventions = new ArrayList<>();
        if (!system.isEmpty()) {
            JsonObject words = system.contains("[") || code().isEmpty() ? Json.of("wkt", system) : new JsonObject();
            code().ifPresent(code -> {
                words.addProperty("url", "http://www.opengis.net/def/crs/EPSG/0/" + code);
                attributes.addProperty("proj:code", "EPSG:" + code);
                conventions.add(Json.of("uuid", "f17cb550-5864-4468-aeb7-f3180cfb622f", "name", "proj:"));
            });
            attributes.add("_CRS", words);
        }
        grid.ifPresent(map -> {
            attributes.add(
                    "spatial:dimensions",
                    Json.tree(Stream.of('Y', 'X')
                            .map(role -> axes.get(ZarrAxis.find(axes, role)).name())
                            .toList()));
            attributes.add(
                    "spatial:transform",
                    Json.tree(List.of(map.xx(), map.xy(), map.x0(), map.yx(), map.yy(), map.y0())));
            conventions.add(Json.of("uuid", "689b58e2-cf7b-45e0-9fff-9cfc0883d6b4", "name", "spatial:"));
        });
        if (!conventions.isEmpty()) {
            attributes.add("zarr_conventions", Json.tree(conventions));
        }
    }

    /** Returns the attributes of a grid mapping that was read with another, with GDAL's numbers for this grid. */
    JsonObject asMapping(JsonObject attributes, MapAttributes old) {
        JsonObject now = attributes.deepCopy();
        if (grid.isEmpty() || !grid.equals(old.grid)) {
            now.remove(TRANSFORM);
            grid.ifPresent(map -> now.addProperty(
                    TRANSFORM,
                    DoubleStream.of(map.x0(), map.xx(), map.xy(), map.y0(), map.yx(), map.yy())
                            .mapToObj(String::valueOf)
                            .collect(Collectors.joining(" "))));
        }
        return now;
    }

    /** Returns the centres of the columns and the rows, unless the grid is turned. */
    List<Coordinate> centres(List<ZarrAxis> axes) {
        return grid.filter(map -> map.xy() == 0 && map.yx() == 0).stream()
                .flatMap(map -> axes.stream()
                        .filter(axis -> "XY".indexOf(axis.role()) >= 0 && axis.length() <= MOST_COORDINATES)
                        .map(axis -> Coordinate.along(
                                axis,
                                Json.only(
                                        read.getOrDefault(axis.name(), new JsonObject()),
                                        key -> key.matches("units|calendar|(standard|long)_name|axis")),
                                i -> axis.role() == 'X' ? map.x(i + 0.5, 0) : map.y(0, i + 0.5))))
                .toList();
    }
}
