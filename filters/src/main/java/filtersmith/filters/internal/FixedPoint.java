package filtersmith.filters.internal;

/** The numbers of the colour conversions. They are ints because a GPU converts floats to ints too slowly for a copy. */
public final class FixedPoint {
    /** The most fractional bits with which no sum of 8-bit samples overflows. */
    static final int BITS = 20;

    public static final int HALF = 1 << (BITS - 1);

    private FixedPoint() {}

    public static int fixed(double value) {
        return (int) Math.round(Math.scalb(value, BITS));
    }
}
