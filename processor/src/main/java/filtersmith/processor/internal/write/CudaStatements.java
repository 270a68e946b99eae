package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.passes.ChannelSwitches;
import filtersmith.processor.internal.passes.Divisors;
import filtersmith.processor.internal.passes.InsideReads;
import filtersmith.processor.internal.passes.Unrolling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints one function's statements as CUDA. Every goto jumps forward and out, so none crosses a declaration. */
class CudaStatements {
    private final Names names;
    private final KernelProgram program;
    private final Map<Target, Unrolling> loops;
    private final CudaExpressions expressions;

    /** The jumps that a plain break or continue cannot make. */
    private final Set<Stmt.Jump> farJumps = new HashSet<>();

    /** The loops and switches around the current statement, innermost first. */
    private final Deque<Stmt> enclosing = new ArrayDeque<>();

    private final Deque<Type> yieldTypes = new ArrayDeque<>();

    CudaStatements(
            Names names,
            KernelProgram program,
            Divisors divisors,
            InsideReads insideReads,
            Map<Target, Unrolling> loops) {
        this.names = names;
        this.program = program;
        this.loops = loops;
        this.expressions = new CudaExpressions(names, divisors, insideReads, this);
    }

    /** Prints one of a block's statements. */
    String listed(Stmt statement) {
        return CudaWriter.origin(statement.line()) + statement(statement);
    }

    /** Returns whether an if that is all of an else may follow it without braces. */
    boolean chains(Stmt.If next) {
        return true;
    }

    final String statements(Stmt.Block block) {
        return block.statements().stream().map(this::listed).collect(Collectors.joining("\n"));
    }

    final String switchValue(Expr.SwitchValue value) {
        yieldTypes.push(value.type());
        String text = cases(value.body());
        yieldTypes.pop();
        return text;
    }

    final String statement(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            return Text.braced(statements(block));
        } else if (statement instanceof Stmt.Declare declare) {
            return declaration(declare) + ";";
        } else if (statement instanceof Stmt.DeclareArray declare) {
            return declaration(declare);
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            return evaluation(evaluate.expr()) + ";";
        } else if (statement instanceof Stmt.If choice) {
            return choice(choice);
        } else if (statement instanceof Stmt.Loop loop) {
            return breakable(loop.target(), loop(loop));
        } else if (statement instanceof Stmt.Switch choice) {
            return breakable(choice.target(), cases(choice));
        } else if (statement instanceof Stmt.Labeled labeled) {
            return breakable(labeled.target(), statement(labeled.body()));
        } else if (statement instanceof Stmt.Jump jump) {
            return jump(jump);
        } else if (statement instanceof Stmt.Yield result) {
            // A switch expression is a lambda, which a yield returns from.
            return "return " + value(Constants.convert(result.value(), yieldTypes.element())) + ";";
        }
        Expr value = ((Stmt.Return) statement).value();
        return value == null ? "return;" : "return " + value(value) + ";";
    }

    private String choice(Stmt.If choice) {
        String text = "if (" + value(choice.condition()) + ") " + statement(choice.then());
        var otherwise = choice.otherwise().statements();
        if (otherwise.size() == 1 && otherwise.get(0) instanceof Stmt.If next && chains(next)) {
            return text + continued(next.line()) + "else " + choice(next);
        }
        return otherwise.isEmpty() ? text : text + " else " + statement(choice.otherwise());
    }

    /** Returns what goes between a closing brace and the rest of its statement. */
    private static String continued(int line) {
        String origin = CudaWriter.origin(line);
        return origin.isEmpty() ? " " : "\n" + origin;
    }

    private String loop(Stmt.Loop loop) {
        String start = loop.start().statements().stream()
                .map(each -> declaration((Stmt.Declare) each))
                .collect(Collectors.joining());
        String condition = value(loop.condition());
        String updates = loop.updates().statements().stream()
                .map(each -> evaluation(((Stmt.Evaluate) each).expr()))
                .collect(Collectors.joining(", "));
        enclosing.push(loop);
        String body = Text.braced(continuable(loop.target(), statements(loop.body())));
        enclosing.pop();
        if (!loop.testsFirst()) {
            return "do " + body + continued(loop.line()) + "while (" + condition + ");";
        }
        return start.isEmpty() && updates.isEmpty()
                ? "while (" + condition + ") " + body
                : "for (" + start + "; " + condition + "; " + updates + ") " + body;
    }

    private String cases(Stmt.Switch choice) {
        Optional<Stmt> replacement = ChannelSwitches.asIfs(choice, program);
        if (replacement.isPresent()) {
            return statement(replacement.get());
        }
        String selector = expressions.typed(choice.selector()).atLeast(Code.PRIMARY) + ".value";
        enclosing.push(choice);
        String branches = choice.cases().stream()
                .map(each -> branch(each, statements(each.body()), choice.fallsThrough()))
                .collect(Collectors.joining("\n"));
        enclosing.pop();
        return "switch (" + selector + ") " + Text.braced(branches);
    }

    private String jump(Stmt.Jump jump) {
        boolean isNearest = enclosing.stream()
                .filter(each -> each instanceof Stmt.Loop || !jump.continues())
                .findFirst()
                .map(each -> each instanceof Stmt.Loop loop ? loop.target() : ((Stmt.Switch) each).target())
                .filter(jump.target()::equals)
                .isPresent();
        if (isNearest) {
            return jump.continues() ? "continue;" : "break;";
        }
        farJumps.add(jump);
        return "goto " + label(jump) + ";";
    }

    /** Prints an expression where its type is already settled, as in an initialiser. */
    final String value(Expr expr) {
        return expressions.loose(expr).argument();
    }

    private String declaration(Stmt.Declare declare) {
        return CudaLiterals.type(declare.variable().type()) + " " + names.of(declare.variable()) + " = "
                + value(declare.value());
    }

    String declaration(Stmt.DeclareArray declare) {
        return CudaLiterals.type(declare.array().type()) + " " + names.of(declare.array()) + "["
                + declare.array().length() + "] = "
                + Text.list(declare.elements().stream().map(this::value).toList()) + ";";
    }

    private String evaluation(Expr expr) {
        Code code = expressions.typed(expr);
        boolean isStatement = expr instanceof Expr.Write
                || expr instanceof Expr.Add
                || expr instanceof Expr.Call
                || expr instanceof Expr.Comma;
        return isStatement ? code.text() : "(void) " + code.atLeast(Code.PREFIX);
    }

    private String branch(Stmt.Case branch, String body, boolean fallsThrough) {
        String labels = branch.labels().stream()
                .map(label -> "case " + value(Expr.Literal.of(label)) + ":")
                .collect(Collectors.joining(" "));
        List<Stmt> statements = branch.body().statements();
        boolean leaves =
                !statements.isEmpty() && statements.get(statements.size() - 1).leaves();
        return (labels.isEmpty() ? "default:" : labels) + " " + Text.braced(body)
                + (fallsThrough || leaves ? "" : " break;");
    }

    /** Adds what a loop's body needs for the jumps that continue it. */
    private String continuable(Target target, String body) {
        Stmt.Jump jump = new Stmt.Jump(target, true);
        return farJumps.contains(jump) ? Text.braced(body) + "\n" + label(jump) + ":;" : body;
    }

    /** Adds what a loop, switch or block needs for the jumps that leave it. */
    private String breakable(Target target, String statement) {
        Stmt.Jump jump = new Stmt.Jump(target, false);
        return pragma(target) + statement + (farJumps.contains(jump) ? "\n" + label(jump) + ":;" : "");
    }

    /** Returns whether reads are spelt for speed, and not as the author did. */
    boolean isLockstep() {
        return false;
    }

    /** Returns what follows an array's index. */
    String afterElement(Array array) {
        return "";
    }

    String pragma(Target loop) {
        return pragma(loops.get(loop));
    }

    static String pragma(@Nullable Unrolling unrolling) {
        return unrolling == Unrolling.ALWAYS
                ? "FS_UNROLL "
                : unrolling == Unrolling.WHERE_SIZES_ARE_KNOWN ? "FS_UNROLL_MASK " : "";
    }

    private String label(Stmt.Jump jump) {
        return names.of(
                jump,
                (jump.continues() ? "continue_" : "break_") + jump.target().name());
    }
}
