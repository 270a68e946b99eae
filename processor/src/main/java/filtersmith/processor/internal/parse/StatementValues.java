package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Expressions that need statements, as those with records do. Each is made as a switch expression of one case, and
 * {@link #lift} then moves its statements in front of the one that holds it, wherever that means the same.
 */
final class StatementValues {
    private static final String MARK = "statements";
    private static final Expr NOTHING = Expr.Literal.of(0);

    private StatementValues() {}

    /** Returns an expression that runs statements and then has a value. */
    static Expr of(List<Stmt> statements, Expr value) {
        if (statements.isEmpty()) {
            return value;
        }
        if (value.type() == Type.VOID) {
            return of(Block.of(new Stmt.Evaluate(0, value)).after(statements).statements());
        }
        Stmt.Case only =
                new Stmt.Case(List.of(), Block.of(new Stmt.Yield(0, value)).after(statements));
        return new Expr.SwitchValue(value.type(), new Stmt.Switch(0, new Target(MARK), NOTHING, List.of(only), false));
    }

    /** Returns an expression that only runs statements. */
    static Expr of(List<Stmt> statements) {
        return of(statements, NOTHING);
    }

    static Block lift(Block block) {
        List<Stmt> lifted = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            List<Stmt> before = new ArrayList<>();
            boolean runsOnce = !(statement instanceof Stmt.Loop || statement instanceof Stmt.DeclareArray);
            Stmt rest = statement.mapParts(
                    expr -> inside(runsOnce && mayLift(expr) ? lifted(expr, before) : expr), StatementValues::lift);
            lifted.addAll(before.isEmpty() ? before : lift(new Block(before)).statements());
            if (!(rest instanceof Stmt.Evaluate evaluate && evaluate.expr().equals(NOTHING))) {
                lifted.add(rest);
            }
        }
        return new Block(lifted);
    }

    /** Lifts within the switch expressions that stay. */
    private static Expr inside(Expr expr) {
        return expr instanceof Expr.SwitchValue value
                ? new Expr.SwitchValue(value.type(), (Stmt.Switch)
                        value.body().mapParts(StatementValues::inside, StatementValues::lift))
                : expr.with(
                        expr.operands().stream().map(StatementValues::inside).toList());
    }

    /** Statements may run earlier if no operand changes what another sees. */
    private static boolean mayLift(Expr expr) {
        List<Expr> operands = expr instanceof Expr.Write ? expr.operands() : List.of(expr);
        Set<Storage> changed = new HashSet<>();
        operands.forEach(operand -> changed.addAll(Walk.written(new Stmt.Evaluate(0, operand))));
        for (Expr inner : Walk.expressions(expr)) {
            if (inner instanceof Expr.SwitchValue value) {
                forgetDeclared(value.body(), changed);
            }
        }
        return isMarked(expr) || changed.isEmpty();
    }

    private static Stmt forgetDeclared(Stmt statement, Set<Storage> storages) {
        Walk.declared(statement).ifPresent(storages::remove);
        return statement.map(expr -> expr, inner -> forgetDeclared(inner, storages));
    }

    private static boolean isMarked(Expr expr) {
        return expr instanceof Expr.SwitchValue value
                && value.body().target().name().equals(MARK);
    }

    private static Expr lifted(Expr expr, List<Stmt> before) {
        if (isMarked(expr)) {
            List<Stmt> statements =
                    ((Expr.SwitchValue) expr).body().cases().get(0).body().statements();
            before.addAll(statements.subList(0, statements.size() - 1));
            return Constants.convert(((Stmt.Yield) statements.get(statements.size() - 1)).value(), expr.type());
        }
        boolean skipsSome = expr instanceof Expr.Conditional
                || (expr instanceof Expr.Binary binary && binary.op().shortCircuits());
        List<Expr> operands = new ArrayList<>(expr.operands());
        for (int i = 0; i < (skipsSome ? 1 : operands.size()); i++) {
            operands.set(i, lifted(operands.get(i), before));
        }
        return expr.with(operands);
    }
}
