package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives costly calls and inner assignments statements of their own, and puts the bodies of helpers that loop, or take images,
 * accumulators or arrays, in their place.
 * Samples can then share the parts in which they do not differ.
 */
final class Inlining {
    /** Keeps the text short where helpers call one another a huge number of times. */
    private static final int MOST_INLINED_EXPRESSIONS = 4000;

    private final KernelProgram program;
    private int inlinedExpressions;

    private Inlining(KernelProgram program) {
        this.program = program;
    }

    static Block ofMain(KernelProgram program) {
        return new Inlining(program).block(program.main().body());
    }

    private Block block(Block block) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            if (statement instanceof Stmt.Evaluate evaluate) {
                evaluate(evaluate.expr(), statement.line(), statements);
            } else if (statement instanceof Stmt.Loop) {
                statements.add(statement.mapParts(Inlining::withOneBranch, this::block));
            } else if (statement instanceof Stmt.DeclareArray) {
                statements.add(statement);
            } else {
                Stmt rest = statement.mapParts(expr -> part(expr, statement.line(), statements), this::block);
                statements.add(rest);
            }
        }
        return new Block(statements);
    }

    private void evaluate(Expr expr, int line, List<Stmt> statements) {
        if (expr instanceof Expr.Comma comma) {
            comma.operands().forEach(step -> evaluate(step, line, statements));
            return;
        }
        Expr rest = withParts(expr, line, statements);
        statements.add(
                rest instanceof Expr.Call call && pays(call)
                        ? inline(call, line, null)
                        : new Stmt.Evaluate(line, rest));
    }

    /** Tests both sides of a loop's condition at once where the second is plain arithmetic, which saves each turn a branch. */
    private static Expr withOneBranch(Expr expr) {
        return expr instanceof Expr.Binary both
                        && both.op() == Op.AND_THEN
                        && !Walk.hasEffects(both)
                        && Walk.expressions(both.right()).stream()
                                .allMatch(each -> each instanceof Expr.Read
                                        || each instanceof Expr.Literal
                                        || (each instanceof Expr.Binary binary
                                                && !binary.op().divides()))
                ? new Expr.Binary(Op.AND, both.left(), both.right())
                : expr;
    }

    /** Moving an operand ahead is safe, since sequencing has saved those before it wherever one has an effect. */
    private Expr withParts(Expr original, int line, List<Stmt> ahead) {
        boolean onlyFirstIsSure = original instanceof Expr.Conditional
                || (original instanceof Expr.Binary binary && binary.op().shortCircuits());
        List<Expr> operands = new ArrayList<>(original.operands());
        for (int i = 0; i < (onlyFirstIsSure ? 1 : operands.size()); i++) {
            Expr operand = part(operands.get(i), line, ahead);
            // The compiler would check a rounded offset again for each sample.
            boolean rounds = original instanceof Expr.Sample
                    && Walk.expressions(operand).stream()
                            .anyMatch(each -> each.type() == Type.FLOAT || each.type() == Type.DOUBLE);
            operands.set(i, rounds ? saved("offset", operand, line, ahead) : operand);
        }
        return original.with(operands);
    }

    private Expr part(Expr original, int line, List<Stmt> ahead) {
        if (original instanceof Expr.Comma comma) {
            List<Expr> steps = comma.operands();
            steps.subList(0, steps.size() - 1).forEach(step -> evaluate(step, line, ahead));
            return part(steps.get(steps.size() - 1), line, ahead);
        }
        Expr expr = withParts(original, line, ahead);
        if (expr instanceof Expr.Write) {
            return saved("written", expr, line, ahead);
        } else if (expr instanceof Expr.Call call) {
            String name = call.callee().name() + "Result";
            if (!pays(call)) {
                return saved(name, call, line, ahead);
            }
            Expr.Read result = saved(name, Expr.Literal.zero(call.type()), line, ahead);
            ahead.add(inline(call, line, result.variable()));
            return result;
        }
        return expr instanceof Expr.Library call && TrialValues.isCostly(call)
                ? saved(call.method() + "Result", call, line, ahead)
                : expr;
    }

    private static Expr.Read saved(String name, Expr value, int line, List<Stmt> ahead) {
        Variable variable = Variable.invented(name, value.type());
        ahead.add(new Stmt.Declare(line, variable, value));
        return new Expr.Read(variable);
    }

    private boolean pays(Expr.Call call) {
        Block body = program.helper(call.callee()).body();
        List<Expr> expressions = Walk.expressions(body);
        boolean pays = Walk.hasLoop(body)
                || call.operands().stream().anyMatch(Expr.ArrayArgument.class::isInstance)
                || expressions.stream()
                        .anyMatch(expr ->
                                expr instanceof Expr.Sample || expr instanceof Expr.Call || expr instanceof Expr.Add);
        if (!pays || inlinedExpressions + expressions.size() > MOST_INLINED_EXPRESSIONS) {
            return false;
        }
        inlinedExpressions += expressions.size();
        return true;
    }

    private Block inline(Expr.Call call, int line, @Nullable Variable result) {
        Renaming own = new Renaming();
        List<Stmt> parameters = new ArrayList<>();
        for (int i = 0; i < call.operands().size(); i++) {
            Storage parameter = call.callee().parameters().get(i);
            if (call.operands().get(i) instanceof Expr.ArrayArgument argument) {
                own.replace(parameter, argument.array());
            } else {
                parameters.add(new Stmt.Declare(
                        line, own.declare((Variable) parameter), call.operands().get(i)));
            }
        }
        Block body = Breaks.forReturns(own.block(program.helper(call.callee()).body()), exit -> {
            Expr value = exit.value();
            if (value == null) {
                return List.of();
            }
            return List.of(new Stmt.Evaluate(
                    exit.line(), result == null ? value : new Expr.Assign(new Expr.Read(result), value)));
        });
        return block(body.after(parameters));
    }
}
