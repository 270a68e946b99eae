package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/** An array of numbers, with its chunks as pixels. */
final class ZarrArray {
    final ZarrNode node;
    final ZarrType type;
    final int[] shape;
    final int[] chunk;

    /** The bytes between neighbours in a decoded chunk. */
    final int[] strides;

    final OptionalDouble fill;

    private final ArrayChunks chunks;
    private final KeptBytes kept;

    ZarrArray(ZarrNode node, KeptBytes kept) {
        this.node = node;
        this.kept = kept;
        JsonObject header = node.header();
        type = ZarrType.of(node);
        chunks = new ArrayChunks(node, type.pixels.bytes(), kept);
        shape = chunks.shape;
        chunk = chunks.chunk;
        strides = chunks.chain.strides(chunk, type.pixels.bytes());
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

    static double product(int[] lengths) {
        return Arrays.stream(lengths).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    /**
     * Returns a chunk's samples in the pixel type, which the caller must not change, or nothing if it has only the fill value.
     *
     * @param again whether it is likely to be asked for again
     */
    Optional<byte[]> chunk(int[] place, boolean again) throws IOException {
        return again
                ? kept.get("chunk " + node.folder().nameOf(Arrays.toString(place)), () -> decode(place))
                : decode(place);
    }

    private Optional<byte[]> decode(int[] place) throws IOException {
        return chunks.elements(place, type.bytes).map(samples -> type.toPixels(samples, chunks.chain.endian()));
    }
}
