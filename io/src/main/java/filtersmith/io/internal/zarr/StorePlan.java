package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.Resolution;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The files of a store that is written.
 *
 * @param folder that of the array, with its slash, or empty if the store is the array
 * @param documents the metadata by file name; the last makes it a store
 */
record StorePlan(int version, StoreAxes axes, ChunkWriter chunks, String folder, Map<String, String> documents)
        implements Serializable {
    /** The name of the array in a group, unless it brings one. */
    static final String ARRAY = "0";

    private static final int LEVEL = 3;

    /** Takes files. */
    interface Sink {
        void accept(String name, byte[] content) throws IOException;
    }

    /** Plans for pages like the first, and gives the chunks of a map's coordinates to a sink. */
    static StorePlan of(
            PageShape shape,
            Metadata metadata,
            int pages,
            boolean inOrder,
            ZarrOptions options,
            Sink coordinates,
            Consumer<String> lose)
            throws IOException {
        Optional<ZarrOrigin> origin = ZarrOrigin.of(metadata);
        // Only version 2 can tell GDAL that every value is data.
        int version = options.version()
                .orElse(origin.map(ZarrOrigin::version)
                        .orElse(metadata.placement().isPresent() ? 2 : 3));
        StoreAxes axes = StoreAxes.of(shape, metadata, pages, inOrder, lose);
        Optional<MapAttributes> map =
                metadata.placement().map(placement -> MapAttributes.of(placement, origin.map(ZarrOrigin::map), lose));
        Optional<JsonObject> group = origin.flatMap(ZarrOrigin::group);
        boolean isGroup = axes.isOme() || map.isPresent() || group.isPresent();
        StorePlan plan = new StorePlan(
                version,
                axes,
                new ChunkWriter(shape, axes.all(), options),
                isGroup ? arrayName(origin, axes) + "/" : "",
                new LinkedHashMap<>());
        JsonObject attributes = origin.map(from -> from.attributes().deepCopy()).orElseGet(JsonObject::new);
        if (!metadata.inFileUnits() && attributes.keySet().removeIf(SampleAttributes.UNIT_KEYS.asMatchPredicate())) {
            lose.accept("the scale, offset and unit of the values, since the steps have changed them");
        }
        if (map.isPresent()) {
            map.get().putInto(attributes, axes.all());
            plan.addCoordinates(map.get(), coordinates);
        }
        plan.addImage(shape, metadata, attributes, lose);
        if (isGroup) {
            JsonObject said = group.map(JsonObject::deepCopy).orElseGet(JsonObject::new);
            if (axes.isOme()) {
                OmeImage.putInto(
                        said,
                        version,
                        axes.all(),
                        origin.map(ZarrOrigin::imageName).orElse(""),
                        OmeChannels.written(shape, metadata, axes, lose));
            }
            plan.addNode(
                    "",
                    ".zgroup",
                    version == 2 ? Json.of("zarr_format", 2) : Json.of("zarr_format", 3, "node_type", "group"),
                    said);
        }
        boolean isScaled = axes.isOme()
                && !Double.isNaN(axes.all().get(ZarrAxis.find(axes.all(), 'X')).step());
        if (!isScaled
                && metadata.resolution()
                        .filter(dots -> dots.unit() != Resolution.Unit.NONE || dots.x() != dots.y())
                        .isPresent()) {
            lose.accept(Aspect.RESOLUTION.toString());
        }
        return plan;
    }

    /** To xarray it is the name of a variable, which no dimension may share. */
    private static String arrayName(Optional<ZarrOrigin> origin, StoreAxes axes) {
        return origin.map(ZarrOrigin::name)
                .filter(name -> !axes.isOme() && StoreFolder.isPlain(name) && name.matches("\\p{L}[^.]*"))
                .filter(name ->
                        axes.all().stream().noneMatch(axis -> axis.name().equalsIgnoreCase(name)))
                .orElse(ARRAY);
    }

    private void addCoordinates(MapAttributes map, Sink sink) throws IOException {
        for (ZarrAxis axis : axes.all()) {
            Optional<Picture> centres = map.centres(axis);
            if (centres.isPresent()) {
                sink.accept(
                        axis.name() + "/" + ChunkKeys.written(version).of(0),
                        ChunkWriter.compressed(centres.get().array()));
                JsonObject attributes = Json.only(
                        map.read().getOrDefault(axis.name(), new JsonObject()),
                        key -> key.matches("units|(standard|long)_name|axis"));
                List<String> names = putNames(attributes, List.of(axis));
                List<Integer> shape = List.of(axis.length());
                addArray(axis.name() + "/", ZarrType.FLOAT64, shape, shape, Json.tree("NaN"), names, attributes);
            }
        }
    }

    private void addImage(PageShape shape, Metadata metadata, JsonObject attributes, Consumer<String> lose) {
        List<String> names = putNames(attributes, axes.all());
        SampleAttributes.putBands(attributes, shape, metadata, axes);
        JsonElement fill = SampleAttributes.putValues(attributes, shape.type(), metadata, version, axes.isOme(), lose);
        addArray(
                folder,
                ZarrType.of(shape.type()),
                axes.all().stream().map(ZarrAxis::length).toList(),
                axes.all().stream().map(axis -> chunks.length(axis.role())).toList(),
                fill,
                names,
                attributes);
    }

    /** Returns the names, if the dimensions have any. Version 2 has them among the attributes, as xarray does. */
    private List<String> putNames(JsonObject attributes, List<ZarrAxis> dimensions) {
        List<String> names = dimensions.stream()
                .map(ZarrAxis::name)
                .filter(name -> !name.isEmpty())
                .toList();
        if (version == 2 && !names.isEmpty()) {
            attributes.add(ZarrNode.DIMENSIONS, Json.tree(names));
        }
        return names;
    }

    private void addArray(
            String path,
            ZarrType type,
            List<Integer> shape,
            List<Integer> chunk,
            JsonElement fill,
            List<String> names,
            JsonObject attributes) {
        JsonObject header = version == 2
                ? Json.of(
                        "zarr_format",
                        2,
                        "shape",
                        shape,
                        "chunks",
                        chunk,
                        "dtype",
                        (type.bytes == 1 ? "|" : "<") + type.code,
                        "order",
                        "C",
                        "compressor",
                        Json.of("id", "zstd", "level", LEVEL),
                        "filters",
                        JsonNull.INSTANCE,
                        "dimension_separator",
                        "/")
                : Json.of(
                        "zarr_format",
                        3,
                        "node_type",
                        "array",
                        "shape",
                        shape,
                        "data_type",
                        type.label(),
                        "chunk_grid",
                        extension("regular", "chunk_shape", chunk),
                        "chunk_key_encoding",
                        extension("default", "separator", "/"),
                        "codecs",
                        List.of(
                                extension("bytes", "endian", "little"),
                                extension("zstd", "level", LEVEL, "checksum", true)));
        header.add("fill_value", fill);
        if (version == 3 && !names.isEmpty()) {
            header.add("dimension_names", Json.tree(names));
        }
        addNode(path, ".zarray", header, attributes);
    }

    private static JsonObject extension(String name, Object... settings) {
        return Json.of("name", name, "configuration", Json.of(settings));
    }

    private void addNode(String path, String oldName, JsonObject header, JsonObject attributes) {
        if (version == 2) {
            documents.put(path + ".zattrs", Json.print(attributes));
        } else {
            header.add("attributes", attributes);
        }
        documents.put(path + (version == 2 ? oldName : "zarr.json"), Json.print(header));
    }

    String nameOf(int page, int band, int row, int column) {
        int[] place = ZarrAxis.placeOf(page, axes.all(), axes.order());
        place[ZarrAxis.find(axes.all(), 'X')] = column;
        place[ZarrAxis.find(axes.all(), 'Y')] = row;
        if (band > 0) {
            place[ZarrAxis.find(axes.all(), 'S')] = band;
        }
        return folder + ChunkKeys.written(version).of(place);
    }

    void writeDocuments(Sink sink) throws IOException {
        for (Map.Entry<String, String> document : documents.entrySet()) {
            sink.accept(document.getKey(), document.getValue().getBytes(StandardCharsets.UTF_8));
        }
    }
}
