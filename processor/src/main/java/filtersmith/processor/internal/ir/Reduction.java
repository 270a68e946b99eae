package filtersmith.processor.internal.ir;

import java.util.List;

/** A result over a whole window, which the back end computes. Weights are array values or tables. */
public record Reduction(Operation operation, Input input, List<Array> weights) {
    /** The constants have the names of the runtime's. */
    public enum Operation {
        SUM("Sum"),
        SUM_OF_SQUARES("SumOfSquares"),
        MIN("Min"),
        MAX("Max"),
        MEDIAN("Median"),
        CONVOLVE("Convolve"),
        CONVOLVE_SEPARABLE("Convolve");

        private final String label;

        Operation(String label) {
            this.label = label;
        }
    }

    public Type type() {
        boolean picksSample = operation == Operation.MIN || operation == Operation.MAX || operation == Operation.MEDIAN;
        return input.sample() == Type.INT && !picksSample ? Type.LONG : input.sample();
    }

    /** Returns a name for the result, such as {@code inSum}. */
    public String name() {
        return input.name() + operation.label;
    }
}
