package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Moves the adds out of an if with a costly branch, to just after it, so that {@link Votes} can take the rest. */
final class LateAdds {
    /** What it takes, in the work that votes count, to carry an operand out in a row of its own. */
    private static final int WORK_PER_OPERAND = 30;

    private final List<Stmt> before = new ArrayList<>();
    private final List<Stmt> after = new ArrayList<>();

    private LateAdds() {}

    static Block apply(Block block, Dependence pixel) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            if (!pixel.diverges(statement)) {
                out.add(statement.mapParts(expr -> expr, body -> apply(body, pixel)));
            } else if (statement instanceof Stmt.If choice
                    && addsOutsideLoops(choice)
                    && Votes.suits(choice, overhead(choice))) {
                LateAdds late = new LateAdds();
                Stmt rest = choice.mapParts(expr -> expr, late::withoutAdds);
                out.addAll(late.before);
                out.add(rest);
                out.addAll(late.after);
            } else {
                out.add(statement);
            }
        }
        return new Block(out);
    }

    private static boolean addsOutsideLoops(Stmt statement) {
        return Flow.adds(statement)
                && Flow.statements(statement).stream().noneMatch(each -> each instanceof Stmt.Loop && Flow.adds(each));
    }

    /** The channel needs no carrying, and so counts for the add's test. */
    private static int overhead(Stmt statement) {
        return Flow.statements(statement).stream()
                .flatMap(each -> Snippets.asAdd(each).stream())
                .mapToInt(add -> WORK_PER_OPERAND * add.operands().size())
                .sum();
    }

    /** The adds of a block share one test, as long as nothing leaves between them. */
    private Block withoutAdds(Block block) {
        List<Stmt> out = new ArrayList<>();
        List<Stmt> postponed = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            if (!Flow.exits(statement).isEmpty()) {
                addAfter(postponed, out);
            }
            Snippets.asAdd(statement)
                    .ifPresentOrElse(
                            add -> postponed.add(withKeptOperands(add, out)),
                            () -> out.add(statement.mapParts(expr -> expr, this::withoutAdds)));
        }
        addAfter(postponed, out);
        return new Block(out);
    }

    private Stmt withKeptOperands(Expr.Library add, List<Stmt> out) {
        List<Expr> operands = new ArrayList<>(add.operands());
        // The first is the channel.
        for (int i = 1; i < operands.size(); i++) {
            operands.set(i, kept("operand", operands.get(i), out));
        }
        return Snippets.statement(add.with(operands));
    }

    private void addAfter(List<Stmt> adds, List<Stmt> out) {
        if (!adds.isEmpty()) {
            Expr isAdded = kept("isAdded", Literal.of(true), out);
            after.add(new Stmt.If(0, isAdded, new Block(List.copyOf(adds)), Flow.NOTHING));
            adds.clear();
        }
    }

    private Expr kept(String name, Expr value, List<Stmt> out) {
        Variable variable = Variable.invented(name, value.type());
        before.add(new Stmt.Declare(0, variable, Literal.zero(value.type())));
        out.add(Snippets.assign(new Expr.Read(variable), value));
        return new Expr.Read(variable);
    }
}
