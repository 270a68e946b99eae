package filtersmith;

/** A {@link Sum} for each of several {@link Bins}. It gives {@link Totals}. */
public interface Sums {
    /** Adds to the sum of a bin. */
    default void add(int bin, int value) {
        add(bin, (long) value);
    }

    /** Adds to the sum of a bin. */
    void add(int bin, long value);

    /** Adds to the sum of a bin, and makes this accumulator a floating one. */
    default void add(int bin, float value) {
        add(bin, (double) value);
    }

    /** Adds to the sum of a bin, and makes this accumulator a floating one. */
    void add(int bin, double value);
}
