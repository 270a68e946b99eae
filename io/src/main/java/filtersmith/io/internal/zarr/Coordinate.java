package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An array beside an image that labels its samples, such as the time of each page, or a part of such an array.
 *
 * @param spans one for each dimension that it was stored with
 * @param mark the value of missing elements, or JSON's null
 * @param attributes without its dimensions and its mark; they are never changed
 */
record Coordinate(
        String name, List<Span> spans, ElementType type, JsonElement mark, JsonObject attributes, Values values) {
    private static final int MOST_CHUNK_ELEMENTS = 1 << 18;

    /** All stored elements. */
    interface Values {
        Cursor open() throws IOException;
    }

    /** Gives the bytes of elements to one thread. */
    interface Cursor {
        byte[] at(int[] index) throws IOException;
    }

    /**
     * The stored elements that count along a dimension.
     *
     * @param step 1 or -1, or 0 if one element was picked, and the dimension is gone
     */
    record Span(String dimension, int start, int step, int length) {
        Span(String dimension, int length) {
            this(dimension, 0, 1, length);
        }
    }

    /** Takes a name for each dimension. */
    static Coordinate of(String name, ZarrNode node, List<String> dimensions) throws IOException {
        StoredValues values = new StoredValues(node);
        // To xarray, only the fill value of version 2 marks missing elements.
        JsonElement mark = node.version() == 2 && !node.attributes().has(SampleAttributes.NO_DATA)
                ? Json.get(node.header(), "fill_value")
                : SampleAttributes.decoded(Json.get(node.attributes(), SampleAttributes.NO_DATA));
        return new Coordinate(
                name,
                IntStream.range(0, node.rank())
                        .mapToObj(i -> new Span(dimensions.get(i), values.chunks.shape[i]))
                        .toList(),
                values.type,
                values.type.isNumber() ? mark : JsonNull.INSTANCE,
                Json.only(
                        node.attributes(),
                        key -> !key.equals(ZarrNode.DIMENSIONS) && !key.equals(SampleAttributes.NO_DATA)),
                values);
    }

    /** Returns numbers along a dimension, under its name. */
    static Coordinate along(ZarrAxis axis, JsonObject attributes, IntToDoubleFunction numbers) {
        ElementType type = ElementType.of(ZarrType.FLOAT64);
        return new Coordinate(
                axis.name(),
                List.of(new Span(axis.name(), axis.length())),
                type,
                Json.tree("NaN"),
                attributes,
                () -> index -> type.ofBits(Double.doubleToLongBits(numbers.applyAsDouble(index[0]))));
    }

    List<String> dimensions() {
        return spans.stream()
                .filter(span -> span.step != 0)
                .map(Span::dimension)
                .toList();
    }

    int[] shape() {
        return spans.stream()
                .filter(span -> span.step != 0)
                .mapToInt(Span::length)
                .toArray();
    }

    Coordinate with(JsonObject other) {
        return new Coordinate(name, spans, type, mark, other, values);
    }

    /** Returns a part along one dimension, unless that reaches beyond it. */
    Optional<Coordinate> cut(Span part) {
        List<Span> cut = new ArrayList<>(spans);
        for (int i = 0; i < cut.size(); i++) {
            Span span = cut.get(i);
            if (span.dimension.equals(part.dimension)) {
                long last = part.start + (long) part.step * (part.length - 1);
                if (Math.min(part.start, last) < 0 || Math.max(part.start, last) >= span.length) {
                    return Optional.empty();
                }
                cut.set(
                        i,
                        new Span(
                                span.dimension,
                                span.start + span.step * part.start,
                                span.step * part.step,
                                part.length));
            }
        }
        return Optional.of(new Coordinate(name, cut, type, mark, attributes, values));
    }

    /** Returns the shape of the chunks that are written. One that is not all follows the stored grid, so that little is read twice. */
    int[] chunk() {
        if (ZarrArray.product(shape()) <= MOST_CHUNK_ELEMENTS) {
            return shape();
        }
        return IntStream.range(0, spans.size())
                .filter(i -> spans.get(i).step != 0)
                .map(i -> Math.min(
                        spans.get(i).length,
                        values instanceof StoredValues stored ? stored.chunks.chunk[i] : MOST_CHUNK_ELEMENTS))
                .toArray();
    }

    void writeChunks(int version, StorePlan.Sink sink) throws IOException {
        int[] shape = shape();
        int[] chunk = chunk();
        int[] counts = counts(shape, chunk);
        int elements = (int) ZarrArray.product(chunk);
        Cursor cursor = values.open();
        for (long number = 0; number < (long) ZarrArray.product(counts); number++) {
            int[] place = indexOf(number, counts);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream(elements * type.bytes());
            if (type.varies()) {
                bytes.writeBytes(type.ofBits(elements));
            }
            for (int element = 0; element < elements; element++) {
                int[] index = indexOf(element, chunk);
                // Beyond the edge, the last element is repeated.
                Arrays.setAll(index, i -> Math.min(shape[i] - 1, place[i] * chunk[i] + index[i]));
                bytes.writeBytes(cursor.at(stored(index)));
            }
            sink.accept(name + "/" + ChunkKeys.written(version).of(place), ChunkWriter.compressed(bytes.toByteArray()));
        }
    }

    private int[] stored(int[] index) {
        int[] stored = new int[spans.size()];
        int next = 0;
        for (int i = 0; i < stored.length; i++) {
            Span span = spans.get(i);
            stored[i] = span.start + (span.step == 0 ? 0 : span.step * index[next++]);
        }
        return stored;
    }

    /** Returns how many chunks lie along each dimension. */
    static int[] counts(int[] shape, int[] chunk) {
        return IntStream.range(0, shape.length)
                .map(i -> (shape[i] - 1) / chunk[i] + 1)
                .toArray();
    }

    /** Takes a place in C order. */
    static int[] indexOf(long number, int[] shape) {
        int[] index = new int[shape.length];
        long rest = number;
        for (int i = shape.length - 1; i >= 0; i--) {
            index[i] = (int) (rest % shape[i]);
            rest /= shape[i];
        }
        return index;
    }
}
