package filtersmith;

/** A {@link Min} for each of several {@link Bins}. It gives {@link Extremes}. */
public interface Minima {
    /** Offers a number as the minimum of a bin. */
    default void add(int bin, int value) {
        add(bin, (long) value);
    }

    /** Offers a number as the minimum of a bin. */
    void add(int bin, long value);

    /** Offers a number as the minimum of a bin, and makes this accumulator a floating one. */
    default void add(int bin, float value) {
        add(bin, (double) value);
    }

    /** Offers a number as the minimum of a bin, and makes this accumulator a floating one. */
    void add(int bin, double value);
}
