package filtersmith.internal.cpu;

/** An associative operation on two rows, element by element. */
interface Combiner {
    /** Combines two rows into a third, which may be one of them. */
    void apply(Object first, Object second, Object result, int count);

    /** Returns whether what leaves a window can be subtracted again, exactly. */
    default boolean isIntegerSum() {
        return false;
    }

    /** Returns whether taking a cell twice would change the result. */
    default boolean isSum() {
        return false;
    }
}
