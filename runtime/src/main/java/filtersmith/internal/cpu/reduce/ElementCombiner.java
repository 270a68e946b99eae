package filtersmith.internal.cpu.reduce;

import filtersmith.PixelType;
import filtersmith.spi.NumberKind;

/**
 * The combiners of unpacked rows. Minima and maxima are spelt in bit operations, because JDK
 * 17 does not vectorise {@code Math.min} on integers.
 */
public enum ElementCombiner implements Combiner {
    ADD_INTS((int[] a, int[] b, int[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i];
        }
    }),
    ADD_LONGS((long[] a, long[] b, long[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i];
        }
    }),
    /** A window's sum starts from +0, so that -0 is never the result. */
    ADD_FLOATS((float[] a, float[] b, float[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i] + 0;
        }
    }),
    ADD_DOUBLES((double[] a, double[] b, double[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i] + 0;
        }
    }),
    /** For integer samples, whose differences cannot overflow. */
    MIN_SAMPLES((int[] a, int[] b, int[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            int difference = a[i] - b[i];
            out[i] = b[i] + (difference & (difference >> 31));
        }
    }),
    MAX_SAMPLES((int[] a, int[] b, int[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            int difference = a[i] - b[i];
            out[i] = a[i] - (difference & (difference >> 31));
        }
    }),
    MIN_INTS((int[] a, int[] b, int[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = b[i] ^ swapIfLess(a[i], b[i]);
        }
    }),
    MAX_INTS((int[] a, int[] b, int[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] ^ swapIfLess(a[i], b[i]);
        }
    }),
    MIN_LONGS((long[] a, long[] b, long[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = b[i] ^ swapIfLess(a[i], b[i]);
        }
    }),
    MAX_LONGS((long[] a, long[] b, long[] out, int count) -> {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] ^ swapIfLess(a[i], b[i]);
        }
    });

    private interface ElementLoop<T> {
        void apply(T first, T second, T result, int count);
    }

    @SuppressWarnings("ImmutableEnumChecker") // the loops have no state
    private final ElementLoop<Object> loop;

    @SuppressWarnings("unchecked") // each loop casts its rows
    <T> ElementCombiner(ElementLoop<T> loop) {
        this.loop = (ElementLoop<Object>) loop;
    }

    @Override
    public void apply(Object first, Object second, Object result, int count) {
        loop.apply(first, second, result, count);
    }

    @Override
    public void apply(Object first, Object second, Object third, Object result, int count) {
        switch (this) {
            case ADD_INTS -> add((int[]) first, (int[]) second, (int[]) third, (int[]) result, count);
            case ADD_FLOATS -> add((float[]) first, (float[]) second, (float[]) third, (float[]) result, count);
            default -> Combiner.super.apply(first, second, third, result, count);
        }
    }

    private static void add(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i] + c[i];
        }
    }

    private static void add(float[] a, float[] b, float[] c, float[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i] + c[i] + 0;
        }
    }

    static Combiner sum(NumberKind kind) {
        return switch (kind) {
            case INT -> ADD_INTS;
            case LONG -> ADD_LONGS;
            case FLOAT -> ADD_FLOATS;
            case DOUBLE -> ADD_DOUBLES;
        };
    }

    /** Returns the minimum of integer samples, or of the {@link SortKeys} of floating ones. */
    static Combiner min(PixelType type) {
        return type == PixelType.F64 ? MIN_LONGS : type == PixelType.F32 ? MIN_INTS : MIN_SAMPLES;
    }

    static Combiner max(PixelType type) {
        return type == PixelType.F64 ? MAX_LONGS : type == PixelType.F32 ? MAX_INTS : MAX_SAMPLES;
    }

    @Override
    public boolean isIntegerSum() {
        return this == ADD_INTS || this == ADD_LONGS;
    }

    @Override
    public boolean isSum() {
        return isIntegerSum() || this == ADD_FLOATS || this == ADD_DOUBLES;
    }

    boolean isMin() {
        return this == MIN_SAMPLES || this == MIN_INTS || this == MIN_LONGS;
    }

    /** Returns {@code a ^ b} if a is less than b, else 0. Where the signs differ, a's sign decides. */
    private static int swapIfLess(int a, int b) {
        int difference = a - b;
        return (a ^ b) & ((difference ^ ((a ^ b) & (difference ^ a))) >> 31);
    }

    private static long swapIfLess(long a, long b) {
        long difference = a - b;
        return (a ^ b) & ((difference ^ ((a ^ b) & (difference ^ a))) >> 63);
    }
}
