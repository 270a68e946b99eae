package filtersmith.spi;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A reduction over the current channel of a window, or a sampler's {@code resample}.
 *
 * @param input the index of the window among the inputs
 * @param result the window's own type, or {@code LONG} for an exact sum or convolution. An int window asks for those,
 *     and so does the {@code variance()} of any window over integer pixels.
 * @param weights indexes among the values: one for {@code CONVOLVE} and {@code RESAMPLE}; row, then column, for {@code CONVOLVE_SEPARABLE}
 * @param percent works out the argument of a {@code PERCENTILE} from the values; a median's is 50
 */
public record Reduction(
        Operation operation,
        int input,
        NumberKind result,
        List<Integer> weights,
        @Nullable ToDoubleFunction<List<Object>> percent) {
    /** The methods that reduce. */
    public enum Operation {
        SUM("sum"),
        MEAN("mean"),
        SUM_OF_SQUARES("sumOfSquares"),
        MIN("min"),
        MAX("max"),
        PERCENTILE("percentile"),
        CONVOLVE("convolve"),
        CONVOLVE_SEPARABLE("convolve"),
        RESAMPLE("resample");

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
            return this == MIN || this == MAX || this == PERCENTILE;
        }
    }

    /** Returns whether it is a sampler's. */
    public boolean resamples() {
        return operation == Operation.RESAMPLE;
    }
}
