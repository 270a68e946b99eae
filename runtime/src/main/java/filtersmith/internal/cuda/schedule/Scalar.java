package filtersmith.internal.cuda.schedule;

import java.util.Map;
import java.util.Objects;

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

    private static final Map<Class<?>, Scalar> PRIMITIVES = Map.of(
            boolean.class,
            BOOLEAN,
            byte.class,
            S8,
            short.class,
            S16,
            char.class,
            U16,
            int.class,
            INT,
            long.class,
            LONG,
            float.class,
            FLOAT,
            double.class,
            DOUBLE);

    private final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    public static Scalar ofElements(Object array) {
        return Objects.requireNonNull(PRIMITIVES.get(array.getClass().getComponentType()));
    }

    public int bytes() {
        return bytes;
    }
}
