package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Spells the metadata of a store's arrays and its group in one version. */
final class StoreDocuments {
    private static final int LEVEL = 3;

    private final int version;
    private final JsonObject files = new JsonObject();

    StoreDocuments(int version) {
        this.version = version;
    }

    /** Version 2 has the names of the dimensions among the attributes, as xarray does. */
    void putNames(JsonObject attributes, List<String> names) {
        if (version == 2 && !names.isEmpty()) {
            attributes.add(ZarrNode.DIMENSIONS, Json.tree(names));
        }
    }

    void addCoordinate(Coordinate coordinate) {
        JsonObject attributes = coordinate.attributes().deepCopy();
        ElementType type = coordinate.type();
        JsonElement mark = coordinate.mark();
        if (version == 2) {
            attributes.add(ZarrNode.DIMENSIONS, Json.tree(coordinate.dimensions()));
        } else if (!mark.isJsonNull()) {
            OptionalDouble number = type.kind() == 'f' ? ZarrType.FLOAT64.value(mark) : OptionalDouble.empty();
            attributes.add(
                    SampleAttributes.NO_DATA, number.isPresent() ? SampleAttributes.coded(number.getAsDouble()) : mark);
        }
        addArray(
                coordinate.name() + "/",
                type,
                coordinate.shape(),
                coordinate.chunk(),
                version == 3 && mark.isJsonNull() ? type.zero() : mark,
                coordinate.dimensions(),
                attributes);
    }

    /** Takes a path with its slash. */
    void addArray(
            String path,
            ElementType type,
            int[] shape,
            int[] chunk,
            JsonElement fill,
            List<String> names,
            JsonObject attributes) {
        JsonObject header = Json.of("zarr_format", version, "shape", shape, "fill_value", fill);
        if (version == 2) {
            header.add("chunks", Json.tree(chunk));
            header.add("dtype", type.spelled(version));
            header.addProperty("order", "C");
            header.add("compressor", Json.of("id", "zstd", "level", LEVEL));
            header.add(
                    "filters",
                    type.varies() ? Json.tree(List.of(Json.of("id", ElementType.TEXT_CODEC))) : JsonNull.INSTANCE);
            header.addProperty("dimension_separator", "/");
        } else {
            JsonObject toBytes = type.varies()
                    ? CodecChain.extension(ElementType.TEXT_CODEC)
                    : CodecChain.extension("bytes", "endian", type.order() == ByteOrder.BIG_ENDIAN ? "big" : "little");
            header.addProperty("node_type", "array");
            header.add("data_type", type.spelled(version));
            header.add("chunk_grid", CodecChain.extension("regular", "chunk_shape", chunk));
            header.add("chunk_key_encoding", CodecChain.extension("default", "separator", "/"));
            header.add(
                    "codecs",
                    Json.tree(List.of(toBytes, CodecChain.extension("zstd", "level", LEVEL, "checksum", true))));
            if (!names.isEmpty()) {
                header.add("dimension_names", Json.tree(names));
            }
        }
        addNode(files, path, ".zarray", header, attributes);
    }

    /** Comes after the arrays. */
    void addGroup(JsonObject attributes, boolean consolidates) {
        JsonObject header = version == 2 ? Json.of("zarr_format", 2) : Json.of("zarr_format", 3, "node_type", "group");
        JsonObject copies = new JsonObject();
        files.asMap().forEach((name, file) -> copies.add(name.replaceFirst("/zarr\\.json$", ""), file));
        if (consolidates && version == 2) {
            addNode(copies, "", ".zgroup", header, attributes);
            files.add(".zmetadata", Json.of("zarr_consolidated_format", 1, "metadata", copies));
        } else if (consolidates) {
            header.add(
                    "consolidated_metadata", Json.of("kind", "inline", "must_understand", false, "metadata", copies));
        }
        addNode(files, "", ".zgroup", header, attributes);
    }

    private void addNode(JsonObject into, String path, String oldName, JsonObject header, JsonObject attributes) {
        if (version == 2) {
            into.add(path + ".zattrs", attributes);
        } else {
            header.add("attributes", attributes);
        }
        into.add(path + (version == 2 ? oldName : "zarr.json"), header);
    }

    /** Returns them by file name, in the order in which they were added. */
    Map<String, String> printed() {
        Map<String, String> texts = new LinkedHashMap<>();
        files.asMap().forEach((name, file) -> texts.put(name, Json.print(file.getAsJsonObject())));
        return texts;
    }
}
