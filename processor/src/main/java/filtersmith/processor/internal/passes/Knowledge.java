package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import java.util.List;

/** What the CUDA compiler will know about a value once it has unrolled loops and inlined helpers. */
sealed interface Knowledge {
    /** Returns what is known about a result that is computed from these operands. */
    static Knowledge from(List<Knowledge> operands) {
        return operands.stream().anyMatch(Knowledge::varies) ? Unknown.UNKNOWN : new Fixed();
    }

    default boolean varies() {
        return this instanceof Unknown || this instanceof Term;
    }

    /** The value itself. */
    record Exact(Expr.Literal literal) implements Knowledge {}

    /** A constant that depends on the mask, an array's length or the channel. Each instance is a different one. */
    final class Fixed implements Knowledge {}

    /** The elements of a local array that nothing has written to. */
    record Contents(List<Knowledge> elements) implements Knowledge {}

    /** A formula of the cells around an offset, by its number; see {@link SharedWork}. */
    record Term(int form, int dx, int dy) implements Knowledge {}

    /** Nothing, until the kernel runs. */
    record Unknown() implements Knowledge {
        static final Knowledge UNKNOWN = new Unknown();
    }
}
