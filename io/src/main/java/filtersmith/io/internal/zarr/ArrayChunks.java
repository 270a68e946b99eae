package filtersmith.io.internal.zarr;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** The chunks of an array of any type, whose header has been checked. Those of a sharded array are the ones inside the shards. */
final class ArrayChunks {
    private static final int LONGEST_SIDE = 1 << 30;
    private static final double MOST_CHUNK_BYTES = 1 << 30;
    private static final double MOST_BYTES = 0x1p50;
    private static final Set<String> FIELDS = Set.of(
            "zarr_format",
            "node_type",
            "shape",
            "data_type",
            "chunk_grid",
            "chunk_key_encoding",
            "fill_value",
            "codecs",
            "attributes",
            "dimension_names");

    final int[] shape;
    final int[] chunk;
    final CodecChain chain;

    private final StoreFolder folder;
    private final Optional<Shards> shards;
    private final ChunkKeys keys;
    private final KeptBytes kept;

    /** Takes the bytes that an element has in memory. */
    ArrayChunks(ZarrNode node, int elementBytes, KeptBytes kept) {
        this.folder = node.folder();
        this.kept = kept;
        JsonObject header = node.header();
        shape = lengths(header, "shape", node.rank());
        int[] stored =
                node.version() == 2 ? lengths(header, "chunks", node.rank()) : regularChunks(header, node.rank());
        CodecChain outer = CodecChain.of(node);
        shards = outer.sharding().map(settings -> new Shards(outer, settings, stored));
        chain = shards.map(all -> all.inner).orElse(outer);
        chunk = shards.map(all -> all.chunk).orElse(stored);
        if (ZarrArray.product(chunk) * elementBytes > MOST_CHUNK_BYTES) {
            throw StoreFolder.unreadable("chunks of " + Arrays.toString(chunk) + ", which is more than 1 GiB,");
        }
        if (ZarrArray.product(shape) * elementBytes > MOST_BYTES) {
            throw StoreFolder.damaged("its shape of " + Arrays.toString(shape) + " is more than 1 PiB");
        }
        keys = ChunkKeys.of(node);
    }

    private static int[] regularChunks(JsonObject header, int rank) {
        header.asMap().forEach((field, value) -> {
            boolean says = !value.isJsonNull() && !value.equals(new JsonArray());
            if (says
                    && !FIELDS.contains(field)
                    && !Json.get(value, "must_understand").equals(new JsonPrimitive(false))) {
                throw StoreFolder.unreadable("the extension " + Json.quoted(field));
            }
        });
        JsonElement grid = Json.get(header, "chunk_grid");
        if (!CodecChain.name(grid).equals("regular")) {
            throw StoreFolder.unreadable("the chunk grid " + Json.quoted(CodecChain.name(grid)));
        }
        return lengths(Json.object(grid, "configuration"), "chunk_shape", rank);
    }

    static int[] lengths(JsonObject parent, String key, int rank) {
        return Json.numbers(parent, key, rank)
                .filter(all -> Arrays.stream(all)
                        .allMatch(length -> length >= 1 && length <= LONGEST_SIDE && length == Math.rint(length)))
                .map(all -> Arrays.stream(all).mapToInt(length -> (int) length).toArray())
                .orElseThrow(() -> StoreFolder.damaged("\"" + key + "\" must be " + rank
                        + " lengths of 1 to 2^30, but is " + Json.quoted(Json.get(parent, key))));
    }

    /** Returns a chunk of elements that have so many bytes each, or nothing if it has only the fill value. */
    Optional<byte[]> elements(int[] place, int elementBytes) throws IOException {
        int bytes = (int) (ZarrArray.product(chunk) * elementBytes);
        Optional<byte[]> samples = decoded(place, bytes);
        if (samples.isPresent() && samples.get().length != bytes) {
            throw StoreFolder.damaged(
                    nameOf(place) + " has " + samples.get().length + " bytes of samples, and not " + bytes);
        }
        return samples;
    }

    /** Does the same for a chunk of which only a bound on its length is known. */
    Optional<byte[]> decoded(int[] place, int mostBytes) throws IOException {
        int most = ByteCodec.codedBound(mostBytes);
        Optional<byte[]> coded = shards.isPresent()
                ? shards.get().read(folder, fileOf(place), place, most, kept)
                : folder.read(fileOf(place), most);
        return coded.map(data -> ByteCodec.decode(chain.codecs(), data, mostBytes, nameOf(place)));
    }

    private String fileOf(int[] place) {
        return keys.of(shards.map(all -> all.shardOf(place)).orElse(place));
    }

    private String nameOf(int[] place) {
        return (shards.isPresent() ? "a chunk of shard " : "chunk ") + fileOf(place);
    }
}
