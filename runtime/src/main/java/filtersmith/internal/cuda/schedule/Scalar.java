package filtersmith.internal.cuda.schedule;

import filtersmith.PixelType;

/** The type of a sample, an accumulator or a value in a kernel. */
public enum Scalar {
    BOOLEAN(1),
    S8(1),
    U8(1),
    S16(2),
    U16(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8),
    /** Two 16-bit lanes in one register. */
    PAIR(4),
    /** A pair if the GPU compares those, and else an int. */
    COMPARED_LANES(4);

    private final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    public static Scalar of(PixelType type) {
        return switch (type) {
            case U8 -> U8;
            case U16 -> U16;
            case S16 -> S16;
            case F32 -> FLOAT;
            case F64 -> DOUBLE;
        };
    }

    public static Scalar ofElements(Object array) {
        return switch (array.getClass().getComponentType().getName()) {
            case "boolean" -> BOOLEAN;
            case "byte" -> S8;
            case "short" -> S16;
            case "char" -> U16;
            case "int" -> INT;
            case "long" -> LONG;
            case "float" -> FLOAT;
            default -> DOUBLE;
        };
    }

    public int bytes() {
        return bytes;
    }
}
