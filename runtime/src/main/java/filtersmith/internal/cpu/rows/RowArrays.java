package filtersmith.internal.cpu.rows;

import filtersmith.PixelType;
import filtersmith.spi.NumberKind;
import java.util.Arrays;

/** Handles row buffers, which are int[], long[], float[] or double[], without knowing which. */
public final class RowArrays {

    private RowArrays() {}

    /** Returns the narrowest kind that holds a pixel type. */
    public static NumberKind kindOf(PixelType type) {
        return switch (type) {
            case U8, U16, S16 -> NumberKind.INT;
            case F32 -> NumberKind.FLOAT;
            case F64 -> NumberKind.DOUBLE;
        };
    }

    public static NumberKind kindOfRow(Object row) {
        if (row instanceof float[] || row instanceof double[]) {
            return row instanceof float[] ? NumberKind.FLOAT : NumberKind.DOUBLE;
        }
        return row instanceof int[] ? NumberKind.INT : NumberKind.LONG;
    }

    public static Object create(NumberKind kind, int length) {
        return switch (kind) {
            case INT -> new int[length];
            case LONG -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
        };
    }

    /** Returns the elements from an offset on, at index 0: the row itself if it can, else a copy in the buffer. */
    public static Object shifted(Object row, int offset, Object buffer, int count) {
        return offset == 0 ? row : copy(row, offset, buffer, count);
    }

    public static Object copy(Object row, int offset, Object buffer, int count) {
        System.arraycopy(row, offset, buffer, 0, count);
        return buffer;
    }

    /** Returns one of a row of stored samples. */
    static double get(Object row, int index) {
        if (row instanceof int[] ints) {
            return ints[index];
        }
        return row instanceof float[] floats ? floats[index] : ((double[]) row)[index];
    }

    /** Sets a part of a row of stored samples. */
    public static void fill(Object row, int from, int to, double value) {
        if (row instanceof int[] ints) {
            Arrays.fill(ints, from, to, (int) value);
        } else if (row instanceof float[] floats) {
            Arrays.fill(floats, from, to, (float) value);
        } else {
            Arrays.fill((double[]) row, from, to, value);
        }
    }

    /** Repeats each element from {@code from} on, in place, to fill {@code count}. A skip of 1 takes the first once. */
    static void stretch(Object row, int from, int count, int skip) {
        if (row instanceof int[] ints) {
            stretch(ints, from, count, skip);
        } else if (row instanceof float[] floats) {
            for (int i = count - 1; i > 0; i--) {
                floats[from + i] = floats[from + ((i + skip) >> 1)];
            }
        } else {
            double[] doubles = (double[]) row;
            for (int i = count - 1; i > 0; i--) {
                doubles[from + i] = doubles[from + ((i + skip) >> 1)];
            }
        }
    }

    /** Video's chroma comes this way. Pairs halve the loads, and give indices whose bounds checks can be dropped. */
    private static void stretch(int[] row, int from, int count, int skip) {
        row[from + count - 1] = row[from + ((count - 1 + skip) >> 1)];
        int first = from - skip;
        for (int i = ((count + skip) >> 1) - 1; i >= skip; i--) {
            int value = row[from + i];
            row[first + 2 * i] = value;
            row[first + 2 * i + 1] = value;
        }
    }

    /** Returns the row in the buffer's type: itself if it has that type. Floating rows never become integers. */
    public static Object converted(Object row, Object buffer, int count) {
        if (row.getClass() == buffer.getClass()) {
            return row;
        }
        if (buffer instanceof long[] longs) {
            toLongs((int[]) row, longs, count);
        } else if (buffer instanceof float[] floats) {
            toFloats(row, floats, count);
        } else {
            toDoubles(row, (double[]) buffer, count);
        }
        return buffer;
    }

    private static void toLongs(int[] row, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = row[i];
        }
    }

    private static void toFloats(Object row, float[] out, int count) {
        if (row instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                out[i] = (float) ints[i];
            }
        } else if (row instanceof long[] longs) {
            for (int i = 0; i < count; i++) {
                out[i] = (float) (double) longs[i];
            }
        } else {
            double[] doubles = (double[]) row;
            for (int i = 0; i < count; i++) {
                out[i] = (float) doubles[i];
            }
        }
    }

    private static void toDoubles(Object row, double[] out, int count) {
        if (row instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                out[i] = ints[i];
            }
        } else if (row instanceof long[] longs) {
            for (int i = 0; i < count; i++) {
                out[i] = (double) longs[i];
            }
        } else {
            float[] floats = (float[]) row;
            for (int i = 0; i < count; i++) {
                out[i] = floats[i];
            }
        }
    }
}
