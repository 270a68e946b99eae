package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The elements of a coordinate in a store. Small ones are read at once, so that a page does not depend on its store. Others, such as a
 * latitude for every pixel, are read chunk by chunk when they are written.
 */
final class StoredValues implements Coordinate.Values {
    private static final int MOST_HELD_BYTES = 4 << 20;
    private static final int MOST_HELD_CHUNKS = 256;
    private static final int MOST_TEXT_BYTES = 16 << 20;

    /** A written chunk of a crop lies across several that are read. */
    private static final int MOST_RECENT = 8;

    final ArrayChunks chunks;
    final ElementType type;

    private final ZarrNode node;
    private final int[] counts;
    private final int[] strides;
    private final Map<Long, IntFunction<byte[]>> held = new HashMap<>();

    StoredValues(ZarrNode node) throws IOException {
        this.node = node;
        ElementType stated = ElementType.of(node);
        chunks = new ArrayChunks(node, stated.bytes(), new KeptBytes());
        type = stated.varies() ? stated : stated.in(chunks.chain.endian());
        strides = chunks.chain.strides(chunks.chunk, 1);
        counts = Coordinate.counts(chunks.shape, chunks.chunk);
        double count = ZarrArray.product(counts);
        if (count <= MOST_HELD_CHUNKS && count * ZarrArray.product(chunks.chunk) * type.bytes() <= MOST_HELD_BYTES) {
            for (long number = 0; number < (long) count; number++) {
                held.put(number, read(number));
            }
        }
    }

    @Override
    public Coordinate.Cursor open() throws IOException {
        if (held.isEmpty() && !ZarrNode.at(node.folder()).equals(Optional.of(node))) {
            throw new FileProblem(
                    "The Zarr store has changed since it was read, and its coordinates with it. Read it again.");
        }
        Map<Long, IntFunction<byte[]>> recent = new HashMap<>(held);
        return index -> {
            long number = 0;
            int within = 0;
            for (int i = 0; i < index.length; i++) {
                number = number * counts[i] + index[i] / chunks.chunk[i];
                within += index[i] % chunks.chunk[i] * strides[i];
            }
            IntFunction<byte[]> chunk = recent.get(number);
            if (chunk == null) {
                if (recent.size() >= MOST_RECENT) {
                    recent.clear();
                }
                chunk = read(number);
                recent.put(number, chunk);
            }
            return chunk.apply(within);
        };
    }

    private IntFunction<byte[]> read(long number) throws IOException {
        int[] place = Coordinate.indexOf(number, counts);
        int size = type.bytes();
        byte[] bytes =
                (type.varies() ? chunks.decoded(place, MOST_TEXT_BYTES) : chunks.elements(place, size)).orElse(null);
        if (bytes == null) {
            JsonElement stated = Json.get(node.header(), "fill_value");
            byte[] fill = type.element(stated)
                    .orElseThrow(
                            () -> StoreFolder.unreadable("the fill value " + Json.quoted(stated) + " in a coordinate"));
            return any -> fill;
        }
        return type.varies() ? texts(bytes)::get : at -> Arrays.copyOfRange(bytes, at * size, (at + 1) * size);
    }

    /** Their number comes first, and each has its length before it. */
    private List<byte[]> texts(byte[] bytes) {
        ByteBuffer lengths = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<byte[]> texts = new ArrayList<>();
        for (int start = Integer.BYTES; start + Integer.BYTES <= bytes.length; ) {
            long end = start + Integer.BYTES + Integer.toUnsignedLong(lengths.getInt(start));
            if (end > bytes.length) {
                break;
            }
            texts.add(Arrays.copyOfRange(bytes, start, (int) end));
            start = (int) end;
        }
        if (texts.size() != (int) ZarrArray.product(chunks.chunk)) {
            throw StoreFolder.damaged("a chunk of a coordinate lacks some of its texts");
        }
        return texts;
    }
}
