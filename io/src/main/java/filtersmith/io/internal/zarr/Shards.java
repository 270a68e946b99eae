package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.io.FileStorage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds chunks in files that hold several, each with an index of their offsets and lengths. */
final class Shards {
    private static final int ENTRY_BYTES = 2 * Long.BYTES;
    private static final int MOST_CHUNKS = 1 << 22;
    private static final long ABSENT = -1;

    final int[] chunk;
    final CodecChain inner;

    private final int[] counts;
    private final CodecChain outer;
    private final CodecChain indexing;
    private final int indexBytes;
    private final boolean indexIsFirst;

    Shards(CodecChain outer, JsonObject settings, int[] shard) {
        this.outer = outer;
        int[] listed = ArrayChunks.lengths(settings, "chunk_shape", shard.length);
        chunk = new int[shard.length];
        counts = new int[shard.length];
        for (int i = 0; i < shard.length; i++) {
            int dimension = outer.order().get(i);
            chunk[dimension] = listed[i];
            counts[dimension] = shard[dimension] / listed[i];
            if (shard[dimension] % listed[i] != 0) {
                throw StoreFolder.damaged("its shards are no whole number of chunks");
            }
        }
        if (ZarrArray.product(counts) > MOST_CHUNKS) {
            throw StoreFolder.unreadable("more than " + MOST_CHUNKS + " chunks in a shard");
        }
        indexBytes = (int) (ZarrArray.product(counts) * ENTRY_BYTES);
        inner = CodecChain.of(Json.list(settings, "codecs"), outer.order());
        indexing = CodecChain.of(Json.list(settings, "index_codecs"), outer.order());
        if (inner.sharding().isPresent()) {
            throw StoreFolder.unreadable("shards within shards");
        }
        if (indexing.sharding().isPresent()
                || !indexing.order().equals(outer.order())
                || !indexing.codecs().stream().allMatch(ByteCodec.CRC32C::equals)) {
            throw StoreFolder.unreadable("a shard's index that is compressed or transposed");
        }
        indexIsFirst = Json.text(settings, "index_location").equals("start");
    }

    /** Returns the place of the shard that holds a chunk. */
    int[] shardOf(int[] place) {
        return IntStream.range(0, place.length).map(i -> place[i] / counts[i]).toArray();
    }

    /** Returns the coded bytes of a chunk, of which there are at most so many. */
    Optional<byte[]> read(StoreFolder folder, String name, int[] place, int most, KeptBytes kept) throws IOException {
        try (FileStorage.Bytes shard = open(folder, name, most, kept).orElse(null)) {
            if (shard == null) {
                return Optional.empty();
            }
            byte[] entries = kept.get("index of " + folder.nameOf(name), () -> Optional.of(index(shard, name)))
                    .orElseThrow();
            ByteBuffer index = ByteBuffer.wrap(entries).order(indexing.endian());
            int[] strides = outer.strides(counts, ENTRY_BYTES);
            int entry = IntStream.range(0, place.length)
                    .map(i -> place[i] % counts[i] * strides[i])
                    .sum();
            long start = index.getLong(entry);
            long length = index.getLong(entry + Long.BYTES);
            if (start == ABSENT && length == ABSENT) {
                return Optional.empty();
            }
            if (start < 0 || length < 0 || length > most || start > shard.length() - length) {
                throw StoreFolder.damaged("the index of shard " + name + " does not fit it");
            }
            return Optional.of(StoreFolder.range(shard, start, (int) length));
        }
    }

    private byte[] index(FileStorage.Bytes shard, String name) throws IOException {
        int length = indexBytes + Integer.BYTES * indexing.codecs().size();
        if (shard.length() < length) {
            throw StoreFolder.damaged("shard " + name + " is truncated");
        }
        byte[] coded = StoreFolder.range(shard, indexIsFirst ? 0 : shard.length() - length, length);
        return ByteCodec.decode(indexing.codecs(), coded, indexBytes, "the index of shard " + name);
    }

    /** A shard that is compressed as a whole cannot be read by ranges. */
    private Optional<FileStorage.Bytes> open(StoreFolder folder, String name, int chunkBytes, KeptBytes kept)
            throws IOException {
        if (outer.codecs().isEmpty()) {
            return folder.open(name);
        }
        int most = ByteCodec.codedBound((long) chunkBytes * (indexBytes / ENTRY_BYTES) + indexBytes);
        return kept.get(
                        folder.nameOf(name),
                        () -> folder.read(name, most)
                                .map(data -> ByteCodec.decode(outer.codecs(), data, most, "shard " + name)))
                .map(DecodedShard::new);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record DecodedShard(byte[] content) implements FileStorage.Bytes {
        @Override
        public long length() {
            return content.length;
        }

        @Override
        public void read(long position, ByteBuffer into) {
            into.put(content, (int) position, into.remaining());
        }

        @Override
        public void close() {}
    }
}
