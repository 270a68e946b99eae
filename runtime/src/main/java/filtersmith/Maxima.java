package filtersmith;

/** A {@link Max} for each of several {@link Bins}. It gives {@link Extremes}. */
public interface Maxima {
    /** Offers a number as the maximum of a bin. */
    default void add(int bin, int value) {
        add(bin, (long) value);
    }

    /** Offers a number as the maximum of a bin. */
    void add(int bin, long value);

    /** Offers a number as the maximum of a bin, and makes this accumulator a floating one. */
    default void add(int bin, float value) {
        add(bin, (double) value);
    }

    /** Offers a number as the maximum of a bin, and makes this accumulator a floating one. */
    void add(int bin, double value);
}
