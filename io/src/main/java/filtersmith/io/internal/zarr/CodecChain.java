package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the samples of a chunk became its bytes.
 *
 * @param order the dimensions as they are stored, the slowest first
 * @param sharding the settings of shards, if those take the place of plain samples
 */
record CodecChain(List<Integer> order, ByteOrder endian, Optional<JsonObject> sharding, List<ByteCodec> codecs) {
    private static final int MOST_CODECS = 8;

    static CodecChain of(ZarrNode array) {
        JsonObject header = array.header();
        List<Integer> plain = IntStream.range(0, array.rank()).boxed().toList();
        if (array.version() == 3) {
            return of(Json.list(header, "codecs"), plain);
        }
        // Filters come before the compressor. Those that are no codecs of bytes are refused by name.
        List<ByteCodec> codecs = Stream.concat(
                        Json.list(header, "filters").stream(), Stream.of(Json.get(header, "compressor")))
                .filter(codec -> !codec.isJsonNull() && !Json.text(codec, "id").equals(ElementType.TEXT_CODEC))
                .map(codec -> ByteCodec.named(Json.text(codec, "id")))
                .toList();
        return new CodecChain(
                transposed(plain, header),
                Json.text(header, "dtype").startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                Optional.empty(),
                codecs);
    }

    /** Reads a list of version 3, for dimensions that are already in some order. */
    static CodecChain of(List<JsonElement> listed, List<Integer> given) {
        List<Integer> order = given;
        int next = 0;
        while (next < listed.size() && name(listed.get(next)).equals("transpose")) {
            order = transposed(order, Json.object(listed.get(next++), "configuration"));
        }
        if (next == listed.size()) {
            throw StoreFolder.damaged("no codec turns its samples into bytes");
        }
        String name = name(listed.get(next));
        JsonObject settings = Json.object(listed.get(next), "configuration");
        if (!name.matches("bytes|endian|sharding_indexed|" + ElementType.TEXT_CODEC)) {
            throw StoreFolder.unreadable("the codec " + Json.quoted(name) + " for its samples");
        }
        String endian = Json.text(settings, "endian");
        if (!endian.matches("|little|big")) {
            throw StoreFolder.damaged("its byte order is " + Json.quoted(endian));
        }
        return new CodecChain(
                order,
                endian.equals("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                name.equals("sharding_indexed") ? Optional.of(settings) : Optional.empty(),
                listed.stream()
                        .skip(next + 1L)
                        .map(codec -> ByteCodec.named(name(codec)))
                        .toList());
    }

    CodecChain {
        if (codecs.size() > MOST_CODECS) {
            throw StoreFolder.unreadable(codecs.size() + " codecs");
        }
    }

    /** An extension without settings may be just its name. */
    static String name(JsonElement extension) {
        return extension.isJsonObject() ? Json.text(extension, "name") : Json.text(extension);
    }

    /** Takes the keys and values of its settings in turn. */
    static JsonObject extension(String name, Object... settings) {
        return Json.of("name", name, "configuration", Json.of(settings));
    }

    private static List<Integer> transposed(List<Integer> order, JsonObject settings) {
        int rank = order.size();
        String letter = Json.text(settings, "order");
        List<Integer> places = letter.matches("[CF]")
                ? IntStream.range(0, rank)
                        .mapToObj(i -> letter.equals("C") ? i : rank - 1 - i)
                        .toList()
                : Json.list(settings, "order").stream()
                        .map(Json::number)
                        .map(place -> place == Math.rint(place) ? place.intValue() : -1)
                        .toList();
        if (places.size() != rank || !places.containsAll(order)) {
            throw StoreFolder.damaged("the order of its dimensions is " + Json.quoted(Json.get(settings, "order")));
        }
        return places.stream().map(order::get).toList();
    }

    /** Returns how far apart two neighbours are stored along each dimension of a block. */
    int[] strides(int[] lengths, int unit) {
        int[] strides = new int[lengths.length];
        int stride = unit;
        for (int i = lengths.length - 1; i >= 0; i--) {
            strides[order.get(i)] = stride;
            stride *= lengths[order.get(i)];
        }
        return strides;
    }
}
