package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;

/** An associative operation on two rows, element by element. */
public interface Combiner {
    /** Combines two rows into a third, which may be one of them. */
    void apply(Object first, Object second, Object result, int count);

    /** Does the same with the second row from an offset on, which may be copied to the buffer. */
    default void applyShifted(Object first, Object second, int offset, Object buffer, Object result, int count) {
        apply(first, RowArrays.shifted(second, offset, buffer, count), result, count);
    }

    /** Combines the first two rows, and then that with the third, which may not be the result. */
    default void apply(Object first, Object second, Object third, Object result, int count) {
        apply(first, second, result, count);
        apply(result, third, result, count);
    }

    /** Returns whether what leaves a window can be subtracted again, exactly. */
    default boolean isIntegerSum() {
        return false;
    }

    /** Returns whether taking a cell twice would change the result. */
    default boolean isSum() {
        return false;
    }
}
