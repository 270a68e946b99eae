package filtersmith.io.internal.moving;

import filtersmith.io.Placement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks up what GeoTIFF's keys say of a placement. */
public record GeoKeys(Placement placement) {
    private static final int MODEL_TYPE = 1024;
    private static final int RASTER_TYPE = 1025;
    private static final int GEOGRAPHIC = 2048;
    private static final int DATUM = 2050;
    private static final int ANGULAR_UNITS = 2054;
    private static final int SEMI_MAJOR_AXIS = 2057;
    private static final int SEMI_MINOR_AXIS = 2058;
    private static final int INVERSE_FLATTENING = 2059;
    private static final int PRIME_MERIDIAN = 2061;
    private static final int DATUM_SHIFT = 2062;
    private static final int PROJECTED = 3072;
    private static final int PROJECTION = 3074;
    private static final int METHOD = 3075;
    private static final int LINEAR_UNITS = 3076;
    private static final int VERTICAL = 4096;

    private static final int MODEL_IS_PROJECTED = 1;
    private static final int MODEL_IS_GEOGRAPHIC = 2;
    private static final int PIXEL_IS_AREA = 1;
    private static final int PIXEL_IS_POINT = 2;
    private static final int USER_DEFINED = 32_767;
    private static final int WGS_84 = 4326;
    private static final int WGS_84_DATUM = 6326;
    private static final int METRE = 9001;
    private static final int DEGREE = 9102;
    private static final int UTM_NORTH = 16_000;
    private static final int UTM_SOUTH = 16_100;
    private static final int UTM_ZONES = 60;
    private static final int NUMBERS_TAG = 34_736;
    private static final Map<Integer, String> METHODS = Map.of(1, "tmerc", 8, "lcc", 10, "laea", 11, "aea", 24, "sinu");

    /** Returns the keys that name a coordinate system by its number at EPSG. */
    public static List<Integer> naming(int code, boolean isGeographic) {
        return Stream.of(
                        List.of(1, 1, 0, 3),
                        List.of(MODEL_TYPE, 0, 1, isGeographic ? MODEL_IS_GEOGRAPHIC : MODEL_IS_PROJECTED),
                        List.of(RASTER_TYPE, 0, 1, PIXEL_IS_AREA),
                        List.of(isGeographic ? GEOGRAPHIC : PROJECTED, 0, 1, code))
                .flatMap(List::stream)
                .toList();
    }

    /** Returns whether places are counted from the first pixel's centre, and not from its corner. */
    boolean pixelIsPoint() {
        return value(RASTER_TYPE) == PIXEL_IS_POINT;
    }

    public boolean describeSystem() {
        return value(GEOGRAPHIC) != 0 || isProjected();
    }

    /** Returns a name such as {@code EPSG:32618}, or else PROJ's words for the usual projections. */
    public Optional<String> system() {
        int horizontal = value(isProjected() ? PROJECTED : GEOGRAPHIC);
        return isCode(horizontal)
                ? Optional.of("EPSG:" + horizontal + (isCode(value(VERTICAL)) ? "+" + value(VERTICAL) : ""))
                : projection().flatMap(projection -> earth().map(earth -> projection + " " + earth));
    }

    private Optional<String> projection() {
        if (!isProjected()) {
            return Optional.of("+proj=longlat");
        }
        if (value(LINEAR_UNITS) != METRE) {
            return Optional.empty();
        }
        int zone = value(PROJECTION) % 100;
        int hemisphere = value(PROJECTION) - zone;
        if ((hemisphere == UTM_NORTH || hemisphere == UTM_SOUTH) && zone >= 1 && zone <= UTM_ZONES) {
            return Optional.of("+proj=utm +zone=" + zone + (hemisphere == UTM_SOUTH ? " +south" : ""));
        }
        return Optional.ofNullable(METHODS.get(value(METHOD)))
                .map(name -> "+proj=" + name
                        + term("lat_1", 3078)
                        + term("lat_2", 3079)
                        + term("lon_0", 3080, 3084, 3088)
                        + term("lat_0", 3081, 3085, 3089)
                        + term("x_0", 3082, 3086)
                        + term("y_0", 3083, 3087)
                        + term("k", 3092));
    }

    /** A datum with a code or a shift of its own is more than its ellipsoid, so it gets no words. */
    private Optional<String> earth() {
        if (value(GEOGRAPHIC) == WGS_84 || (value(DATUM) == WGS_84_DATUM && isInDegreesFromGreenwich())) {
            return Optional.of("+datum=WGS84");
        }
        boolean isPlain = !isCode(value(GEOGRAPHIC))
                && !isCode(value(DATUM))
                && number(DATUM_SHIFT).isEmpty()
                && isInDegreesFromGreenwich();
        String flattening =
                number(SEMI_MINOR_AXIS).isPresent() ? term("b", SEMI_MINOR_AXIS) : term("rf", INVERSE_FLATTENING);
        return number(SEMI_MAJOR_AXIS)
                .filter(axis -> isPlain && !flattening.isEmpty())
                .map(axis -> "+a=" + axis + flattening);
    }

    private boolean isInDegreesFromGreenwich() {
        return number(PRIME_MERIDIAN).equals(Optional.of(0.0)) && value(ANGULAR_UNITS) == DEGREE;
    }

    /** GeoTIFF has several keys for one parameter, by whether it belongs to a natural origin, a false one or a centre. */
    private String term(String name, int... keys) {
        return IntStream.of(keys)
                .mapToObj(this::number)
                .flatMap(Optional::stream)
                .findFirst()
                .map(number -> " +" + name + "=" + number)
                .orElse("");
    }

    private boolean isProjected() {
        return value(MODEL_TYPE) == MODEL_IS_PROJECTED || value(PROJECTED) != 0;
    }

    public static boolean isCode(int value) {
        return value > 0 && value < USER_DEFINED;
    }

    /** Returns 0 for a key that is absent, as GeoTIFF does for one that is undefined. */
    private int value(int key) {
        return entry(key, 0).orElse(0);
    }

    private Optional<Double> number(int key) {
        return entry(key, NUMBERS_TAG)
                .filter(index -> index >= 0 && index < placement.keyNumbers().size())
                .map(placement.keyNumbers()::get);
    }

    private Optional<Integer> entry(int key, int location) {
        List<Integer> keys = placement.keys();
        for (int i = 4; i + 3 < keys.size(); i += 4) {
            if (keys.get(i) == key && keys.get(i + 1) == location) {
                return Optional.of(keys.get(i + 3));
            }
        }
        return Optional.empty();
    }
}
