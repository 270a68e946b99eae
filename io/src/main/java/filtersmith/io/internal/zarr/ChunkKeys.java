package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Collectors;

/** How the file of a chunk is named after its place. */
record ChunkKeys(boolean prefixed, String separator) implements Serializable {
    static ChunkKeys of(ZarrNode array) {
        JsonElement encoding = Json.get(array.header(), "chunk_key_encoding");
        String name = array.version() == 2 ? "v2" : CodecChain.name(encoding);
        if (!name.matches("default|v2")) {
            throw StoreFolder.unreadable("the chunk key encoding " + Json.quoted(name));
        }
        JsonElement stated = array.version() == 2
                ? Json.get(array.header(), "dimension_separator")
                : Json.get(Json.get(encoding, "configuration"), "separator");
        if (!stated.isJsonNull() && !Json.text(stated).matches("[./]")) {
            throw StoreFolder.damaged("its chunks' names are separated by " + Json.quoted(stated));
        }
        boolean prefixed = name.equals("default");
        return new ChunkKeys(prefixed, !stated.isJsonNull() ? Json.text(stated) : prefixed ? "/" : ".");
    }

    /** Returns those that are written. OME-Zarr asks for folders in either version. */
    static ChunkKeys written(int version) {
        return new ChunkKeys(version == 3, "/");
    }

    String of(int... place) {
        if (place.length == 0) {
            return prefixed ? "c" : "0";
        }
        return Arrays.stream(place)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(separator, prefixed ? "c" + separator : "", ""));
    }
}
