package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a function mean the same in C++, which leaves the order of operands open. Where one has a side effect, the
 * earlier ones go through temporaries. Compound assignments that convert, divide integers or shift without sign become
 * plain ones.
 */
final class Sequencing {
    private final List<Stmt> temporaries = new ArrayList<>();

    private Sequencing() {}

    static Function apply(Function function) {
        Sequencing pass = new Sequencing();
        Stmt.Block body = function.body().map(pass::expression, pass::statement);
        return new Function(function.line(), function.signature(), body.after(pass.temporaries));
    }

    private Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Evaluate evaluate
                && evaluate.expr() instanceof Expr.Increment increment
                && isNarrow(increment.type())) {
            return new Stmt.Evaluate(evaluate.line(), expression(asCompound(increment)));
        }
        return statement.map(this::expression, this::statement);
    }

    private Expr expression(Expr original) {
        if (original instanceof Expr.SwitchValue value) {
            return new Expr.SwitchValue(value.type(), value.body().map(this::expression, this::statement));
        }
        List<Expr> steps = new ArrayList<>();
        Expr result = original instanceof Expr.Write write
                ? write(write, steps)
                : ordered(original.with(each(original.operands())), steps);
        steps.add(result);
        return steps.size() == 1 ? result : new Expr.Comma(steps);
    }

    private List<Expr> each(List<Expr> operands) {
        return operands.stream().map(this::expression).toList();
    }

    private Expr ordered(Expr expr, List<Expr> steps) {
        boolean cppOrdersIt = expr instanceof Expr.Conditional
                || (expr instanceof Expr.Binary binary && binary.op().shortCircuits());
        if (cppOrdersIt || expr.operands().stream().noneMatch(Walk::hasEffects)) {
            return expr;
        }
        List<Expr> operands = new ArrayList<>(expr.operands());
        for (int i = 0; i < operands.size() - 1; i++) {
            operands.set(i, saved(operands.get(i), steps));
        }
        return expr.with(operands);
    }

    private Expr write(Expr.Write write, List<Expr> steps) {
        Expr target = write.target().with(each(write.target().operands()));
        if (write.operands().stream().anyMatch(Walk::hasEffects)) {
            target = target.with(
                    target.operands().stream().map(index -> saved(index, steps)).toList());
        }
        if (write instanceof Expr.Assign assign) {
            return new Expr.Assign(target, expression(assign.value()));
        }
        if (write instanceof Expr.Compound compound) {
            return compound(compound.op(), target, expression(compound.value()), steps);
        }
        Expr.Increment increment = (Expr.Increment) write;
        if (!isNarrow(target.type())) {
            return increment.with(List.of(target));
        }
        if (!increment.isPostfix()) {
            return compound(increment.op(), target, Expr.Literal.of(1), steps);
        }
        Expr old = saved(target, steps);
        steps.add(new Expr.Assign(target, Constants.compound(increment.op(), old, Expr.Literal.of(1))));
        return old;
    }

    private Expr compound(Op op, Expr target, Expr value, List<Expr> steps) {
        if (Walk.hasEffects(value)) {
            return new Expr.Assign(target, Constants.compound(op, saved(target, steps), value));
        }
        Type type = target.type();
        boolean cppHasIt = !isNarrow(type)
                && (op.shifts() ? op != Op.SHIFT_RIGHT_UNSIGNED : value.type() == type)
                && !(op == Op.REMAINDER || (op == Op.DIVIDE && type.isInteger()));
        return cppHasIt
                ? new Expr.Compound(op, target, value)
                : new Expr.Assign(target, Constants.compound(op, target, value));
    }

    private Expr saved(Expr expr, List<Expr> steps) {
        if (expr instanceof Expr.Literal || expr instanceof Expr.ArrayArgument) {
            return expr;
        }
        Variable temporary = Variable.invented("earlier", expr.type());
        temporaries.add(new Stmt.Declare(0, temporary, Expr.Literal.zero(expr.type())));
        steps.add(new Expr.Assign(new Expr.Read(temporary), expr));
        return new Expr.Read(temporary);
    }

    private static Expr asCompound(Expr.Increment increment) {
        return new Expr.Compound(increment.op(), increment.target(), Expr.Literal.of(1));
    }

    private static boolean isNarrow(Type type) {
        return type.promoted() != type;
    }
}
