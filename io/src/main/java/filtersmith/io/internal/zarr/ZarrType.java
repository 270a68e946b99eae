package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import filtersmith.PixelType;
import filtersmith.io.ImageFileException;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The types of sample that are read, each with the pixel type that holds it. */
enum ZarrType {
    UINT8("u1", PixelType.U8),
    UINT16("u2", PixelType.U16),
    INT16("i2", PixelType.S16),
    FLOAT32("f4", PixelType.F32),
    FLOAT64("f8", PixelType.F64),
    BOOL("b1", PixelType.U8),
    INT8("i1", PixelType.S16),
    FLOAT16("f2", PixelType.F32),
    UINT32("u4", PixelType.F64),
    INT32("i4", PixelType.F64),
    UINT64("u8", PixelType.F64),
    INT64("i8", PixelType.F64);

    private static final long MOST_EXACT = 1L << 53;

    /** NumPy's, without the byte order. */
    final String code;

    final PixelType pixels;
    final int bytes;

    ZarrType(String code, PixelType pixels) {
        this.code = code;
        this.pixels = pixels;
        this.bytes = code.charAt(1) - '0';
    }

    static ZarrType of(ZarrNode array) {
        ZarrType stored = stored(array);
        return stored.code.startsWith("i") && isUnsigned(array) ? valueOf("U" + stored.name()) : stored;
    }

    /** Classic netCDF has only signed integers, and this attribute for the others. */
    static boolean isUnsigned(ZarrNode array) {
        return Json.text(array.attributes(), "_Unsigned").equalsIgnoreCase("true");
    }

    private static ZarrType stored(ZarrNode array) {
        JsonElement stated = Json.get(array.header(), array.version() == 2 ? "dtype" : "data_type");
        return Stream.of(values())
                .filter(type -> Json.text(stated).matches(array.version() == 2 ? "[<>|]" + type.code : type.label()))
                .findFirst()
                .orElseThrow(() -> new FileProblem(
                        ImageFileException.Reason.PIXEL_TYPE,
                        "Zarr with samples of type " + Json.quoted(stated)
                                + " cannot be read. Convert them to integers or floats."));
    }

    static ZarrType of(PixelType pixels) {
        return Stream.of(values())
                .filter(type -> type.pixels == pixels)
                .findFirst()
                .orElseThrow();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns a value as the pixels have it. Version 3 may spell a float as its bits. */
    OptionalDouble value(JsonElement written) {
        String text = Json.text(written);
        double value;
        if (text.matches("NaN|-?Infinity")) {
            value = Double.parseDouble(text);
        } else if (text.matches("0x\\p{XDigit}{" + 2 * bytes + "}") && code.startsWith("f")) {
            value = sample(ByteBuffer.wrap(HexFormat.of().parseHex(text.substring(2))), 0);
        } else if (written instanceof JsonPrimitive truth && truth.isBoolean()) {
            value = truth.getAsBoolean() ? 1 : 0;
        } else if (Double.isNaN(Json.number(written))) {
            return OptionalDouble.empty();
        } else {
            value = Json.number(written);
        }
        return pixels.isInteger() && pixels.stored(value) != value
                ? OptionalDouble.empty()
                : OptionalDouble.of(pixels.stored(value));
    }

    JsonElement written(double value) {
        return !Double.isFinite(value)
                ? new JsonPrimitive(String.valueOf(value))
                : pixels.isInteger() ? new JsonPrimitive((int) value) : new JsonPrimitive(value);
    }

    /** Returns samples in the pixel type, little-endian. It may change and return the given ones. */
    byte[] toPixels(byte[] stored, ByteOrder order) {
        if (bytes == pixels.bytes()) {
            if (order == ByteOrder.BIG_ENDIAN) {
                swap(stored);
            }
            if (this != INT64 && this != UINT64) {
                return stored;
            }
        }
        ByteBuffer samples = ByteBuffer.wrap(stored).order(bytes == pixels.bytes() ? ByteOrder.LITTLE_ENDIAN : order);
        Picture wide = Picture.blank(pixels, stored.length / bytes, 1, 1);
        for (int i = 0; i < wide.width(); i++) {
            wide.setSample(i, sample(samples, i * bytes));
        }
        return wide.array();
    }

    private void swap(byte[] samples) {
        for (int start = 0; start < samples.length; start += bytes) {
            for (int low = start, high = start + bytes - 1; low < high; low++, high--) {
                byte first = samples[low];
                samples[low] = samples[high];
                samples[high] = first;
            }
        }
    }

    private double sample(ByteBuffer samples, int at) {
        return switch (this) {
            case UINT8, BOOL -> Byte.toUnsignedInt(samples.get(at));
            case INT8 -> samples.get(at);
            case UINT16 -> samples.getChar(at);
            case INT16 -> samples.getShort(at);
            case UINT32 -> (double) Integer.toUnsignedLong(samples.getInt(at));
            case INT32 -> samples.getInt(at);
            case UINT64, INT64 -> exactly(samples.getLong(at));
            case FLOAT16 -> half(samples.getShort(at));
            case FLOAT32 -> samples.getFloat(at);
            case FLOAT64 -> samples.getDouble(at);
        };
    }

    private double exactly(long value) {
        if (value > MOST_EXACT || value < (this == UINT64 ? 0 : -MOST_EXACT)) {
            throw new FileProblem(
                    ImageFileException.Reason.PIXEL_TYPE,
                    "A 64-bit integer is beyond 2^53, so no pixel type holds it exactly. Convert the array to floats.");
        }
        return (double) value;
    }

    private static double half(short bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }
}
