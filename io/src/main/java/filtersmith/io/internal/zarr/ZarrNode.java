package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * An array or a group.
 *
 * @param header zarr.json, .zarray or .zgroup
 */
record ZarrNode(StoreFolder folder, int version, boolean isArray, JsonObject header, JsonObject attributes) {
    static final String DIMENSIONS = "_ARRAY_DIMENSIONS";

    /** The files that describe a node, with those that make it one first. The last is GDAL's. */
    static final List<String> DOCUMENTS =
            List.of("zarr.json", ".zarray", ".zgroup", ".zmetadata", ".zattrs", "pam.aux.xml");

    static Optional<ZarrNode> at(StoreFolder folder) throws IOException {
        Optional<JsonObject> third = folder.json("zarr.json");
        if (third.isPresent()) {
            JsonObject header = inVersion(3, third.get());
            String kind = Json.text(header, "node_type");
            if (!kind.equals("array") && !kind.equals("group")) {
                throw StoreFolder.damaged("zarr.json describes neither an array nor a group");
            }
            return Optional.of(
                    new ZarrNode(folder, 3, kind.equals("array"), header, Json.object(header, "attributes")));
        }
        Optional<JsonObject> array = folder.json(".zarray");
        Optional<JsonObject> header = array.isPresent() ? array : folder.json(".zgroup");
        return header.isEmpty()
                ? Optional.empty()
                : Optional.of(new ZarrNode(
                        folder,
                        2,
                        array.isPresent(),
                        inVersion(2, header.get()),
                        folder.json(".zattrs").orElseGet(JsonObject::new)));
    }

    private static JsonObject inVersion(int version, JsonObject header) {
        JsonElement stated = Json.get(header, "zarr_format");
        if (Json.number(stated) != version) {
            throw StoreFolder.unreadable(
                    "a zarr_format of " + Json.quoted(stated) + " in the files of version " + version);
        }
        return header;
    }

    Optional<ZarrNode> child(String path) throws IOException {
        return at(folder.child(path));
    }

    /** Returns the names in a group that may be nodes. */
    List<String> entries() throws IOException {
        return folder.list().stream().filter(ZarrNode::isEntry).sorted().toList();
    }

    static boolean isEntry(String name) {
        return !name.startsWith(".") && !DOCUMENTS.contains(name) && StoreFolder.isPlain(name);
    }

    /** Returns whether an array that is written may have a name. */
    static boolean isName(String name) {
        return isEntry(name) && !name.equals(StoreFolder.UNFINISHED) && !name.matches("[\\d.]+");
    }

    /** Returns whether it is a group that also has the metadata of all its nodes in one file. */
    boolean isConsolidated() throws IOException {
        return version == 2
                ? folder.has(".zmetadata")
                : Json.get(header, "consolidated_metadata").isJsonObject();
    }

    int rank() {
        return isArray ? Json.list(header, "shape").size() : 0;
    }

    /** Returns a name for each dimension, which may be empty. */
    List<String> dimensionNames() {
        List<JsonElement> names = header.has("dimension_names")
                ? Json.list(header, "dimension_names")
                : Json.list(attributes, DIMENSIONS);
        return names.size() == rank() ? names.stream().map(Json::text).toList() : Collections.nCopies(rank(), "");
    }
}
