package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops the statements of a block whose results nothing reads. */
final class DeadSteps {
    /**
     * One statement of the block.
     *
     * @param isPure whether it always runs to its end, and changes only what the block declares
     */
    record Step(Stmt statement, boolean isPure) {}

    private DeadSteps() {}

    static Stmt.Block remove(List<Step> steps) {
        Deque<Stmt> kept = new ArrayDeque<>();
        Set<Storage> needed = new HashSet<>();
        Set<Storage> overwritten = new HashSet<>();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Stmt statement = steps.get(i).statement();
            Set<Storage> results = Walk.written(statement);
            Walk.declared(statement).ifPresent(results::add);
            if (steps.get(i).isPure() && Collections.disjoint(results, needed)) {
                if (statement instanceof Stmt.Declare declare && overwritten.contains(declare.variable())) {
                    Expr zero = Expr.Literal.zero(declare.variable().type());
                    kept.push(new Stmt.Declare(declare.line(), declare.variable(), zero));
                }
                continue;
            }
            kept.push(statement);
            if (statement instanceof Stmt.Evaluate evaluate
                    && evaluate.expr() instanceof Expr.Assign assign
                    && assign.target() instanceof Expr.Read target) {
                needed.remove(target.variable());
                overwritten.add(target.variable());
                needed.addAll(Walk.named(Walk.expressions(assign.value())));
            } else {
                needed.addAll(Walk.named(Walk.expressions(statement)));
            }
        }
        return new Stmt.Block(List.copyOf(kept));
    }
}
