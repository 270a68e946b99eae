package filtersmith.processor.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Java's primitive types, each with the constants at which arithmetic tends to go wrong. */
enum Primitive {
    BOOLEAN("true, false"),
    BYTE("(byte) 0, (byte) 1, (byte) -1, (byte) 31, (byte) 100, (byte) 0x81, Byte.MIN_VALUE, Byte.MAX_VALUE"),
    SHORT("(short) 0, (short) -1, (short) 255, (short) -256, (short) 40000, Short.MIN_VALUE, Short.MAX_VALUE"),
    CHAR("'\\0', 'a', '\\n', '\\'', '\\177', '\\u00e9', (char) 0x8000, Character.MAX_VALUE"),
    INT("0, 1, -1, 2, 3, -7, 31, 32, 65, 0b1111_1111, 0177777, 46341, 16_777_217, 0x80000001, -2147483648,"
            + " Integer.MAX_VALUE"),
    LONG("0L, 1L, -1L, 5L, -3L, 63L, 64L, 0x7fffffffL, 0x80000000L, -0x80000000L, 0xffffffffL, 0x20000000000001L,"
            + " 0x4000004000000001L, 3037000500L, Long.MIN_VALUE, Long.MAX_VALUE"),
    FLOAT("0f, -0f, 1f, -1.5f, .1f, 2.5f, 0.49999997f, 8388609f, 0x1p31f, -1e19f, 1e-40f, Float.MIN_VALUE,"
            + " Float.MAX_VALUE, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY"),
    DOUBLE("0d, -0.0, 1.0, -2.5, 0.1, 0.49999999999999994, 2147483647.5, -2147483648.5, 0x1p63, 1e39, Math.PI,"
            + " Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, -1.0 / 0");

    static final List<Primitive> ALL = List.of(values());
    static final List<Primitive> NUMBERS = ALL.subList(1, ALL.size());

    private final String constants;

    Primitive(String constants) {
        this.constants = constants;
    }

    List<String> constants() {
        return List.of(constants.split(", ", -1));
    }

    boolean isNarrow() {
        return this == BYTE || this == SHORT || this == CHAR;
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Returns the types that can be assigned to this one, itself included. */
    List<Primitive> narrower() {
        return Arrays.stream(values())
                .filter(each -> each == this || (each != BOOLEAN && this != CHAR && each.compareTo(this) < 0))
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
