package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where an array lies on the earth, in its attributes and in the arrays beside it. */
final class MapReader {
    private static final Pattern SIDE_SYSTEM = Pattern.compile("<SRS[^<>]*+>([^<]*+)</SRS>");
    /** Coordinates of 32 bits are no more even than this part of a pixel. */
    private static final double UNEVEN = 0.02;

    private MapReader() {}

    static MapAttributes read(FoundImage image, List<ZarrAxis> axes) throws IOException {
        JsonObject said = Json.only(
                image.groupAttributes(), key -> MapAttributes.KEYS.matcher(key).matches());
        image.arrays().get(0).attributes().asMap().forEach(said::add);
        Map<String, JsonObject> read = new HashMap<>();
        Optional<Affine> centres = ofCoordinates(image, axes, read);
        String mapping = CoordinateLinks.mapping(said);
        JsonObject mapped = image.neighbour(mapping).map(ZarrNode::attributes).orElseGet(JsonObject::new);
        // Slicing in xarray leaves the mapping's own numbers stale.
        boolean hasCentres =
                image.neighbour(axes.get(ZarrAxis.find(axes, 'X')).name()).isPresent();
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
        double[] m = Pattern.compile("\\s+")
                .splitAsStream(Json.text(attributes, MapAttributes.TRANSFORM).strip())
                .mapToDouble(word ->
                        word.matches("-?\\d+(\\.\\d*)?([eE][-+]?\\d{1,2})?") ? Double.parseDouble(word) : Double.NaN)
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
        if (node.isEmpty() || count < 2 || count > MapAttributes.MOST_COORDINATES) {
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
}
