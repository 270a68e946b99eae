package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of an array's elements, as either version spells it.
 *
 * @param kind NumPy's letter, with O for texts of any length
 * @param bytes those of an element, or of the length before such a text
 * @param unit that of a date or a duration, such as {@code ns} or {@code 10s}
 */
record ElementType(char kind, int bytes, String unit, ByteOrder order) {
    static final String TEXT_CODEC = "vlen-utf8";

    private static final Pattern NUMPY = Pattern.compile(
            "[<>|](?=b1$|[iu][1248]$|f[248]$|c(?:8|16)$|[SU][1-9]\\d{0,4}$|[Mm]8\\[)(\\w)(\\d+)(?:\\[(\\d{0,9}[a-zA-Z]+)])?");
    private static final Map<Character, String> NAMES = Map.of(
            'b', "bool",
            'i', "int",
            'u', "uint",
            'f', "float",
            'c', "complex",
            'S', "null_terminated_bytes",
            'U', "fixed_length_utf32",
            'M', "numpy.datetime64",
            'm', "numpy.timedelta64",
            'O', "string");

    static ElementType of(ZarrType samples) {
        return new ElementType(samples.code.charAt(0), samples.bytes, "", ByteOrder.LITTLE_ENDIAN);
    }

    static ElementType of(ZarrNode array) {
        JsonElement stated = Json.get(array.header(), array.version() == 2 ? "dtype" : "data_type");
        boolean hasTexts = Json.list(array.header(), "filters").stream()
                .anyMatch(filter -> Json.text(filter, "id").equals(TEXT_CODEC));
        if (hasTexts || CodecChain.name(stated).equals("string")) {
            return new ElementType('O', Integer.BYTES, "", ByteOrder.LITTLE_ENDIAN);
        }
        Matcher code = NUMPY.matcher(array.version() == 2 ? Json.text(stated) : asNumpy(stated));
        if (!code.matches()) {
            throw StoreFolder.unreadable("the type " + Json.quoted(stated));
        }
        char kind = code.group(1).charAt(0);
        return new ElementType(
                kind,
                Integer.parseInt(code.group(2)) * (kind == 'U' ? Integer.BYTES : 1),
                Objects.requireNonNullElse(code.group(3), ""),
                ByteOrder.LITTLE_ENDIAN);
    }

    private static String asNumpy(JsonElement stated) {
        String name = CodecChain.name(stated);
        JsonObject settings = Json.object(stated, "configuration");
        char kind = NAMES.keySet().stream()
                .filter(letter -> name.matches(NAMES.get(letter) + "\\d{0,3}"))
                .findFirst()
                .orElse('?');
        int length = (int) Json.number(Json.get(settings, "length_bytes"));
        int scale = (int) Json.number(Json.get(settings, "scale_factor"));
        return "<" + kind
                + switch (kind) {
                    case 'b' -> "1";
                    case 'i', 'u', 'f', 'c' -> Integer.parseInt("0" + name.replaceAll("\\D", "")) / Byte.SIZE;
                    case 'M', 'm' -> "8[" + (scale > 1 ? scale : "") + Json.text(settings, "unit") + "]";
                    default -> kind == 'U' ? length / Integer.BYTES : length;
                };
    }

    ElementType in(ByteOrder other) {
        return new ElementType(kind, bytes, unit, other);
    }

    boolean isNumber() {
        return "iuf".indexOf(kind) >= 0;
    }

    boolean isText() {
        return "SUO".indexOf(kind) >= 0;
    }

    boolean varies() {
        return kind == 'O';
    }

    JsonElement spelled(int version) {
        if (version == 2) {
            String start = (bytes == 1 || kind == 'S' ? "|" : order == ByteOrder.BIG_ENDIAN ? ">" : "<") + kind;
            return Json.tree(
                    varies()
                            ? "|O"
                            : start
                                    + (kind == 'U' ? bytes / Integer.BYTES : bytes)
                                    + (unit.isEmpty() ? "" : "[" + unit + "]"));
        }
        String name = Objects.requireNonNull(NAMES.get(kind));
        return switch (kind) {
            case 'b', 'O' -> Json.tree(name);
            case 'S', 'U' -> CodecChain.extension(name, "length_bytes", bytes);
            case 'M', 'm' ->
                CodecChain.extension(
                        name,
                        "unit",
                        unit.replaceAll("\\d", ""),
                        "scale_factor",
                        Math.max(1, Integer.parseInt("0" + unit.replaceAll("\\D", ""))));
            default -> Json.tree(name + Byte.SIZE * bytes);
        };
    }

    /** Returns a fill value for version 3, which must have one. */
    JsonElement zero() {
        return Json.tree(isText() ? "" : kind == 'b' ? false : kind == 'c' ? List.of(0, 0) : 0);
    }

    /** Returns the element that a fill value stands for, unless it is a rare one. */
    Optional<byte[]> element(JsonElement fill) {
        String text = Json.text(fill);
        if (isText()) {
            return Optional.of(new byte[bytes]).filter(empty -> text.isEmpty());
        }
        if (fill.isJsonNull() || fill.equals(zero())) {
            return Optional.of(new byte[bytes]);
        }
        if (kind == 'f' && bytes > Short.BYTES) {
            return ZarrType.FLOAT64.value(fill).stream()
                    .mapToObj(value -> ofBits(
                            bytes == Float.BYTES
                                    ? Float.floatToIntBits((float) value)
                                    : Double.doubleToLongBits(value)))
                    .findFirst();
        }
        String digits = text.equals("NaT")
                ? String.valueOf(Long.MIN_VALUE)
                : fill.toString().replace("true", "1");
        return "fc".indexOf(kind) < 0 && digits.matches("-?\\d{1,20}")
                ? Optional.of(ofBits(new BigInteger(digits).longValue()))
                : Optional.empty();
    }

    /** Returns an element of up to eight bytes. */
    byte[] ofBits(long bits) {
        byte[] all = ByteBuffer.allocate(Long.BYTES).order(order).putLong(bits).array();
        int start = order == ByteOrder.BIG_ENDIAN ? Long.BYTES - bytes : 0;
        return Arrays.copyOfRange(all, start, start + bytes);
    }
}
