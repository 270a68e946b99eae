package filtersmith.io.internal.zarr;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** An array whose header has been checked, and its chunks. Those of a sharded array are the ones inside the shards. */
final class ZarrArray {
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

    final ZarrNode node;
    final ZarrType type;
    final int[] shape;
    final int[] chunk;

    /** The bytes between neighbours in a decoded chunk. */
    final int[] strides;

    final OptionalDouble fill;

    private final CodecChain chain;
    private final Optional<Shards> shards;
    private final ChunkKeys keys;
    private final KeptBytes kept;

    ZarrArray(ZarrNode node, KeptBytes kept) {
        this.node = node;
        this.kept = kept;
        JsonObject header = node.header();
        type = ZarrType.of(node);
        shape = lengths(header, "shape", node.rank());
        int[] stored =
                node.version() == 2 ? lengths(header, "chunks", node.rank()) : regularChunks(header, node.rank());
        CodecChain outer = CodecChain.of(node);
        shards = outer.sharding().map(settings -> new Shards(outer, settings, stored));
        chain = shards.map(all -> all.inner).orElse(outer);
        chunk = shards.map(all -> all.chunk).orElse(stored);
        if (product(chunk) * type.pixels.bytes() > MOST_CHUNK_BYTES) {
            throw StoreFolder.unreadable("chunks of " + Arrays.toString(chunk) + ", which is more than 1 GiB,");
        }
        if (product(shape) * type.bytes > MOST_BYTES) {
            throw StoreFolder.damaged("its shape of " + Arrays.toString(shape) + " is more than 1 PiB");
        }
        strides = chain.strides(chunk, type.pixels.bytes());
        keys = ChunkKeys.of(node);
        JsonElement filling = Json.get(header, "fill_value");
        fill = value(filling);
        if (fill.isEmpty() && !filling.isJsonNull()) {
            throw StoreFolder.damaged("its fill value of " + Json.quoted(filling) + " is no " + type.label());
        }
    }

    /** Returns a value from the metadata as the pixels have it. */
    OptionalDouble value(JsonElement written) {
        double number = Json.number(written);
        boolean wraps = number < 0 && type.code.startsWith("u") && ZarrType.isUnsigned(node);
        return type.value(wraps ? new JsonPrimitive(number + Math.scalb(1.0, Byte.SIZE * type.bytes)) : written);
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

    static double product(int[] lengths) {
        return Arrays.stream(lengths).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    /**
     * Returns a chunk's samples in the pixel type, which the caller must not change, or nothing if it has only the fill value.
     *
     * @param again whether it is likely to be asked for again
     */
    Optional<byte[]> chunk(int[] place, boolean again) throws IOException {
        return again ? kept.get("chunk " + node.folder().nameOf(keys.of(place)), () -> decode(place)) : decode(place);
    }

    private Optional<byte[]> decode(int[] place) throws IOException {
        int bytes = (int) (product(chunk) * type.bytes);
        int most = ByteCodec.codedBound(bytes);
        String file = keys.of(shards.map(all -> all.shardOf(place)).orElse(place));
        Optional<byte[]> coded = shards.isPresent()
                ? shards.get().read(node.folder(), file, place, most, kept)
                : node.folder().read(file, most);
        String name = (shards.isPresent() ? "a chunk of shard " : "chunk ") + file;
        return coded.map(data -> {
            byte[] samples = ByteCodec.decode(chain.codecs(), data, bytes, name);
            if (samples.length != bytes) {
                throw StoreFolder.damaged(name + " has " + samples.length + " bytes of samples, and not " + bytes);
            }
            return type.toPixels(samples, chain.endian());
        });
    }
}
