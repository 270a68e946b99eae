package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Proves that loops between a mask's bounds read inside it, which NVRTC sees only if it knows the mask's size. */
public final class InsideReads {
    /** The counters that rise one by one from a shape's bound, and stop at another. */
    private final Map<Expr, List<Expr>> bounds = new HashMap<>();

    InsideReads(KernelProgram program) {
        statement(program.main().body());
        program.helpers().forEach(helper -> statement(helper.body()));
    }

    public boolean contains(Expr.Sample sample) {
        List<Expr> offset = sample.operands().subList(0, 2);
        return sample.input().radius() == null
                && offset.stream().anyMatch(bounds::containsKey)
                && isInside(offset.get(0), sample.input(), "Dx")
                && isInside(offset.get(1), sample.input(), "Dy");
    }

    private boolean isInside(Expr offset, KernelInput input, String axis) {
        List<Expr> range =
                List.of(new Expr.Shape(input, "min" + axis, List.of()), new Expr.Shape(input, "max" + axis, List.of()));
        return offset.equals(Expr.Literal.of(0)) || range.equals(bounds.get(offset));
    }

    private Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Loop loop
                && loop.testsFirst()
                && loop.start().statements().size() == 1
                && loop.start().statements().get(0) instanceof Stmt.Declare start
                && loop.condition() instanceof Expr.Binary test
                && (test.op() == Op.LESS_OR_EQUAL || test.op() == Op.LESS)
                && test.left().equals(new Expr.Read(start.variable()))
                && loop.updates().statements().size() == 1
                && ((Stmt.Evaluate) loop.updates().statements().get(0)).expr() instanceof Expr.Increment step
                && step.op() == Op.ADD
                && step.target().equals(test.left())
                && !Walk.written(loop.body()).contains(start.variable())) {
            bounds.put(test.left(), List.of(start.value(), test.right()));
        }
        return statement.map(expr -> expr, this::statement);
    }
}
