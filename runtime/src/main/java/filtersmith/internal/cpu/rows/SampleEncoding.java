package filtersmith.internal.cpu.rows;

import filtersmith.spi.NumberKind;

/** What a cache's rows hold for each sample. */
public record SampleEncoding(NumberKind kind, Form form) {
    /** No mask has enough cells to make a sum of doubles times this overflow. */
    public static final double SCALE = 0x1p-27;

    public enum Form {
        PLAIN,
        SQUARED,
        /** Doubles times {@link #SCALE}. */
        SCALED,
        /** The {@link SortKeys} of floating samples, with NaN above all numbers. */
        KEYS_NAN_LAST,
        KEYS_NAN_FIRST
    }

    public static SampleEncoding plain(NumberKind kind) {
        return new SampleEncoding(kind, Form.PLAIN);
    }

    /** Encodes stored samples. The two rows are one array if they have one type. */
    void apply(Object stored, Object row, int length) {
        switch (form) {
            case PLAIN -> RowArrays.converted(stored, row, length);
            case SQUARED -> square(RowArrays.converted(stored, row, length), length);
            case SCALED -> scale((double[]) RowArrays.converted(stored, row, length), length);
            case KEYS_NAN_LAST, KEYS_NAN_FIRST -> SortKeys.encode(stored, row, length, form == Form.KEYS_NAN_LAST);
        }
    }

    private static void scale(double[] row, int length) {
        for (int i = 0; i < length; i++) {
            row[i] *= SCALE;
        }
    }

    private static void square(Object row, int length) {
        if (row instanceof int[] ints) {
            for (int i = 0; i < length; i++) {
                ints[i] *= ints[i];
            }
        } else if (row instanceof long[] longs) {
            for (int i = 0; i < length; i++) {
                longs[i] *= longs[i];
            }
        } else if (row instanceof float[] floats) {
            for (int i = 0; i < length; i++) {
                floats[i] *= floats[i];
            }
        } else {
            double[] doubles = (double[]) row;
            for (int i = 0; i < length; i++) {
                doubles[i] *= doubles[i];
            }
        }
    }
}
