package filtersmith;

/** A kernel parameter that adds up numbers: whole ones exactly, and others in {@code double}. It gives a {@link Total}. */
public interface Sum {
    /** Adds to the sum. */
    default void add(int value) {
        add((long) value);
    }

    /** Adds to the sum. */
    void add(long value);

    /** Adds to the sum, and makes this accumulator a floating one. */
    default void add(float value) {
        add((double) value);
    }

    /** Adds to the sum, and makes this accumulator a floating one. */
    void add(double value);
}
