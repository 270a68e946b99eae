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
        SUM("sum"),
        MEAN("mean"),
        SUM_OF_SQUARES("sumOfSquares"),
        MIN("min"),
        MAX("max"),
        MEDIAN("median"),
        CONVOLVE("convolve"),
        CONVOLVE_SEPARABLE("convolve");

        private final String method;

        Operation(String method) {
            this.method = method;
        }

        /** Returns the name of the window's method. */
        public String method() {
            return method;
        }

        /** Returns whether the result is one of the samples. */
        public boolean picksSample() {
            return this == MIN || this == MAX || this == MEDIAN;
        }
    }
}
