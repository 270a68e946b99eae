package filtersmith.io.internal.zarr;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Looks into JSON that may have any form: what is absent or of another kind is empty. */
final class Json {
    private static final Gson GSON = new GsonBuilder()
            .serializeNulls()
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create();
    private static final int LONGEST_QUOTE = 60;

    private Json() {}

    static JsonElement get(JsonElement parent, String key) {
        return parent instanceof JsonObject object && object.has(key) ? object.get(key) : JsonNull.INSTANCE;
    }

    static JsonObject object(JsonElement parent, String key) {
        return get(parent, key) instanceof JsonObject object ? object : new JsonObject();
    }

    static List<JsonElement> list(JsonElement parent, String key) {
        return get(parent, key) instanceof JsonArray array ? array.asList() : List.of();
    }

    static String text(JsonElement parent, String key) {
        return text(get(parent, key));
    }

    static String text(JsonElement value) {
        return value instanceof JsonPrimitive text && text.isString() ? text.getAsString() : "";
    }

    /** Returns NaN unless it is a finite number. */
    static double number(JsonElement value) {
        return value instanceof JsonPrimitive number && number.isNumber() && Double.isFinite(number.getAsDouble())
                ? number.getAsDouble()
                : Double.NaN;
    }

    /** Returns nothing unless there are this many, and all are finite. */
    static Optional<double[]> numbers(JsonElement parent, String key, int count) {
        double[] all = list(parent, key).stream().mapToDouble(Json::number).toArray();
        return all.length == count && Arrays.stream(all).allMatch(Double::isFinite)
                ? Optional.of(all)
                : Optional.empty();
    }

    /** Takes keys and values in turn. */
    static JsonObject of(Object... entries) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < entries.length; i += 2) {
            object.add((String) entries[i], tree(entries[i + 1]));
        }
        return object;
    }

    static JsonElement tree(Object value) {
        return value instanceof JsonElement element ? element : GSON.toJsonTree(value);
    }

    /** Returns a copy with the keys that are wanted. */
    static JsonObject only(JsonObject object, Predicate<String> wanted) {
        JsonObject kept = object.deepCopy();
        kept.keySet().removeIf(wanted.negate());
        return kept;
    }

    static String print(JsonObject document) {
        return GSON.toJson(document) + "\n";
    }

    /** Returns a value for a message, short and on one line. */
    static String quoted(Object value) {
        String text = tree(value).toString();
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }
}
