package filtersmith.io.internal.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The values of one tag.
 *
 * @param type one of the types that TIFF numbers
 * @param bytes the values, little-endian; the position stays 0
 */
record TiffField(int type, ByteBuffer bytes) {
    static final int BYTE = 1;
    static final int ASCII = 2;
    static final int SHORT = 3;
    static final int LONG = 4;
    static final int RATIONAL = 5;
    static final int UNDEFINED = 7;
    static final int DOUBLE = 12;
    static final int LONG8 = 16;

    private static final int SIGNED_BYTE = 6;
    private static final int SIGNED_SHORT = 8;
    private static final int SIGNED_LONG = 9;
    static final int SIGNED_RATIONAL = 10;
    static final int FLOAT = 11;
    private static final int DIRECTORY = 13;
    private static final int[] SIZES = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
    private static final long MAX_LONG = 0xFFFF_FFFFL;

    /** Returns the bytes of one value, or 0 for an unknown type. */
    static int size(int type) {
        return type < SIZES.length ? SIZES[type] : 0;
    }

    static TiffField of(int type, byte[] bytes) {
        return new TiffField(type, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Takes over values that are in a file's byte order. */
    static TiffField of(int type, byte[] bytes, ByteOrder order) {
        if (order == ByteOrder.BIG_ENDIAN) {
            SampleCoding.swapBytes(bytes, type == RATIONAL || type == SIGNED_RATIONAL ? Integer.BYTES : size(type));
        }
        return of(type, bytes);
    }

    static TiffField integers(int type, long... values) {
        int size = size(type);
        byte[] bytes = new byte[values.length * size];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (values[i / size] >>> (i % size * Byte.SIZE));
        }
        return of(type, bytes);
    }

    static TiffField shorts(List<Integer> values) {
        return integers(SHORT, values.stream().mapToLong(Integer::longValue).toArray());
    }

    static TiffField doubles(List<Double> values) {
        TiffField field = of(DOUBLE, new byte[values.size() * Double.BYTES]);
        values.forEach(field.bytes.asDoubleBuffer()::put);
        return field;
    }

    static TiffField text(String text) {
        return of(ASCII, (text + '\0').getBytes(StandardCharsets.UTF_8));
    }

    /** Returns the closest fraction that the continued fraction of a positive number gives in 32 bits. */
    static TiffField rational(double value) {
        double rest = Math.max(1.0 / MAX_LONG, Math.min(MAX_LONG, value));
        long[] before = {0, 1};
        long[] fraction = {1, 0};
        while (rest <= MAX_LONG) {
            double whole = Math.floor(rest);
            double numerator = whole * (double) fraction[0] + (double) before[0];
            double denominator = whole * (double) fraction[1] + (double) before[1];
            if (Math.max(numerator, denominator) > MAX_LONG) {
                break;
            }
            before = fraction;
            fraction = new long[] {(long) numerator, (long) denominator};
            rest = 1 / (rest - whole);
        }
        return new TiffField(RATIONAL, integers(LONG, fraction).bytes);
    }

    int count() {
        return bytes.capacity() / size(type);
    }

    double number(int index) {
        int at = index * size(type);
        return switch (type) {
            case BYTE, ASCII, UNDEFINED -> Byte.toUnsignedInt(bytes.get(at));
            case SIGNED_BYTE -> bytes.get(at);
            case SHORT -> bytes.getChar(at);
            case SIGNED_SHORT -> bytes.getShort(at);
            case LONG, DIRECTORY -> unsigned(at);
            case SIGNED_LONG -> bytes.getInt(at);
            case RATIONAL -> unsigned(at) / unsigned(at + Integer.BYTES);
            case SIGNED_RATIONAL -> (double) bytes.getInt(at) / bytes.getInt(at + Integer.BYTES);
            case FLOAT -> bytes.getFloat(at);
            case DOUBLE -> bytes.getDouble(at);
            default -> (double) bytes.getLong(at);
        };
    }

    private double unsigned(int at) {
        return (double) Integer.toUnsignedLong(bytes.getInt(at));
    }

    byte[] toArray() {
        byte[] copy = new byte[bytes.capacity()];
        bytes.get(0, copy);
        return copy;
    }

    /** Returns the text before the first zero. TIFF asks for ASCII, and files have UTF-8 or Latin-1. */
    String text() {
        int length = 0;
        while (length < bytes.capacity() && bytes.get(length) != 0) {
            length++;
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(bytes.slice(0, length))
                    .toString();
        } catch (CharacterCodingException notUtf8) {
            return StandardCharsets.ISO_8859_1.decode(bytes.slice(0, length)).toString();
        }
    }
}
