package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads and writes what OME-Zarr says of an image's levels, axes and scale, in the attributes of its group. */
final class OmeImage {
    /** The attributes that are written afresh, or describe what is not written. */
    static final Set<String> KEYS =
            Set.of("ome", "multiscales", "omero", "image-label", "labels", "bioformats2raw.layout");

    private static final List<String> OLD_AXES = List.of("t", "c", "z", "y", "x");
    private static final String TRANSFORMS = "coordinateTransformations";

    private OmeImage() {}

    /** Returns OME's attributes, which have a key of their own from version 0.5 on. */
    static JsonObject of(JsonObject attributes) {
        return attributes.has("ome") ? Json.object(attributes, "ome") : attributes;
    }

    static JsonElement pyramid(JsonObject attributes) {
        return Json.list(of(attributes), "multiscales").stream().findFirst().orElse(JsonNull.INSTANCE);
    }

    /** Returns the paths of the arrays, the full resolution first. */
    static List<String> levels(JsonObject attributes) {
        return Json.list(pyramid(attributes), "datasets").stream()
                .map(level -> Json.text(level, "path"))
                .toList();
    }

    /** Returns the axes of a level with their scale, or nothing if the array is none. */
    static Optional<List<ZarrAxis>> axes(JsonObject attributes, String path, int[] shape, Findings findings) {
        int level = levels(attributes).indexOf(path);
        if (level < 0) {
            return Optional.empty();
        }
        JsonElement pyramid = pyramid(attributes);
        List<JsonElement> listed = Json.list(
                Json.list(pyramid, "coordinateSystems").stream().findFirst().orElse(pyramid), "axes");
        if (listed.isEmpty() && shape.length <= OLD_AXES.size()) {
            listed = OLD_AXES.subList(OLD_AXES.size() - shape.length, OLD_AXES.size()).stream()
                    .map(Json::tree)
                    .toList();
        }
        if (listed.size() != shape.length) {
            throw StoreFolder.damaged(
                    "it names " + listed.size() + " axes for an array of " + shape.length + " dimensions");
        }
        double[] steps = new double[shape.length];
        double[] offsets = new double[shape.length];
        Arrays.fill(steps, 1);
        apply(Json.list(Json.list(pyramid, "datasets").get(level), TRANSFORMS), steps, offsets, findings);
        apply(Json.list(pyramid, TRANSFORMS), steps, offsets, findings);
        List<ZarrAxis> axes = new ArrayList<>(
                AxisRoles.of(listed.stream().map(OmeImage::usualName).toList(), shape));
        for (int i = 0; i < shape.length; i++) {
            String unit = Json.text(listed.get(i), "unit");
            boolean isScaled = (steps[i] != 1 || !unit.isEmpty()) && steps[i] > 0 && Double.isFinite(steps[i]);
            axes.set(
                    i,
                    new ZarrAxis(
                            CodecChain.name(listed.get(i)),
                            axes.get(i).role(),
                            shape[i],
                            isScaled ? steps[i] : Double.NaN,
                            Double.isFinite(offsets[i]) ? offsets[i] : 0,
                            Units.symbol(unit).orElse(unit)));
        }
        return Optional.of(axes);
    }

    private static String usualName(JsonElement axis) {
        return switch (Json.text(axis, "type")) {
            case "time" -> "t";
            case "channel" -> "c";
            default -> CodecChain.name(axis);
        };
    }

    private static void apply(List<JsonElement> transforms, double[] steps, double[] offsets, Findings findings) {
        for (JsonElement transform : transforms) {
            String type = Json.text(transform, "type");
            Optional<double[]> terms = Json.numbers(transform, type, steps.length);
            if (type.equals("sequence")) {
                apply(Json.list(transform, "transformations"), steps, offsets, findings);
            } else if (terms.isPresent() && type.matches("scale|translation")) {
                for (int i = 0; i < steps.length; i++) {
                    double term = terms.get()[i];
                    steps[i] *= type.equals("scale") ? term : 1;
                    offsets[i] = type.equals("scale") ? offsets[i] * term : offsets[i] + term;
                }
            } else if (!type.equals("identity")) {
                findings.skip("its coordinate transformation " + Json.quoted(type));
            }
        }
    }

    /** Adds an image of one level, at the path 0, to a group's attributes: OME-Zarr 0.4 in version 2, and 0.5 in version 3. */
    static void putInto(
            JsonObject attributes, int version, List<ZarrAxis> axes, String name, Optional<JsonObject> channels) {
        List<JsonObject> transforms = new ArrayList<>();
        transforms.add(Json.of(
                "type",
                "scale",
                "scale",
                axes.stream()
                        .map(axis -> Double.isNaN(axis.step()) ? 1 : axis.step())
                        .toList()));
        if (axes.stream().anyMatch(axis -> axis.offset() != 0)) {
            transforms.add(Json.of(
                    "type",
                    "translation",
                    "translation",
                    axes.stream().map(ZarrAxis::offset).toList()));
        }
        JsonObject pyramid = Json.of(
                "axes", axes.stream().map(OmeImage::described).toList(),
                "datasets", List.of(Json.of("path", StorePlan.ARRAY, TRANSFORMS, transforms)));
        if (!name.isEmpty()) {
            pyramid.addProperty("name", name);
        }
        JsonObject ome = version == 2 ? attributes : Json.of("version", "0.5");
        if (version == 2) {
            pyramid.addProperty("version", "0.4");
        } else {
            attributes.add("ome", ome);
        }
        ome.add("multiscales", Json.tree(List.of(pyramid)));
        channels.ifPresent(omero -> ome.add("omero", omero));
    }

    private static JsonObject described(ZarrAxis axis) {
        JsonObject described = Json.of(
                "name",
                axis.name(),
                "type",
                switch (axis.role()) {
                    case 'T' -> "time";
                    case 'C', 'S' -> "channel";
                    default -> "space";
                });
        if (!Double.isNaN(axis.step()) && !axis.unit().matches("|pixels?")) {
            described.addProperty("unit", Units.name(axis.unit()));
        }
        return described;
    }
}
