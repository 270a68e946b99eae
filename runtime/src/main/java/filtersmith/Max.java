package filtersmith;

/** A kernel parameter that keeps the greatest number and its first place, and skips NaN. It gives an {@link Extreme}. */
public interface Max {
    /** Offers a number as the maximum. */
    default void add(int value) {
        add((long) value);
    }

    /** Offers a number as the maximum. */
    void add(long value);

    /** Offers a number as the maximum, and makes this accumulator a floating one. */
    default void add(float value) {
        add((double) value);
    }

    /** Offers a number as the maximum, and makes this accumulator a floating one. */
    void add(double value);
}
