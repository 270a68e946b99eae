package filtersmith.spi;

import java.util.List;

/**
 * A reduction over the current channel of a window. Sums and convolutions of an int window are long; every other
 * result has the window's own type.
 *
 * @param input the index of the window among the inputs
 * @param weights indexes among the values: one for {@code CONVOLVE}; row, then column, for {@code CONVOLVE_SEPARABLE}
 */
public record Reduction(Operation operation, int input, List<Integer> weights) {
    /** The window methods that reduce. */
    public enum Operation {
        SUM,
        SUM_OF_SQUARES,
        MIN,
        MAX,
        MEDIAN,
        CONVOLVE,
        CONVOLVE_SEPARABLE
    }
}
