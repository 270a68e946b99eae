package filtersmith.spi;

/** Calls the author's own method, for the reference back end. */
@FunctionalInterface
public interface KernelMethod {
    /**
     * Returns one sample, or that channel of a whole pixel.
     * Widening a long may round it, but only far outside the range of integer pixels; a long that
     * is stored as a float is rounded to double first on every back end.
     *
     * @param inputs a window or sampler for each input, and then the accumulators of a measuring kernel, which returns 0
     * @param values the boxed primitives and the arrays
     */
    double call(Object[] inputs, Object[] values, int x, int y, int channel);
}
