package filtersmith;

/** A kernel parameter that keeps the least number and its first place, and skips NaN. It gives an {@link Extreme}. */
public interface Min {
    /** Offers a number as the minimum. */
    default void add(int value) {
        add((long) value);
    }

    /** Offers a number as the minimum. */
    void add(long value);

    /** Offers a number as the minimum, and makes this accumulator a floating one. */
    default void add(float value) {
        add((double) value);
    }

    /** Offers a number as the minimum, and makes this accumulator a floating one. */
    void add(double value);
}
