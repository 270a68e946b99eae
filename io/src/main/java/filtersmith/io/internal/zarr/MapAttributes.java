package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.Size;
import filtersmith.io.Placement;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.moving.Placements;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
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

    static final String TRANSFORM = "GeoTransform";
    private static final Pattern CODE = Pattern.compile(
            "(?:^EPSG:|^http://www.opengis.net/def/crs/EPSG/0/|(?:ID|AUTHORITY)\\[\"EPSG\", ?\"?)(\\d{1,5})(?:\"?]\\s*])?\\s*$");
    private static final int FIRST_GEOGRAPHIC = 3819;
    private static final int ONLY_PROJECTED = 21_000;
    static final int MOST_COORDINATES = 1 << 22;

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
