package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.passes.ChannelSwitches;
import filtersmith.processor.internal.passes.Divisors;
import filtersmith.processor.internal.passes.InsideReads;
import filtersmith.processor.internal.passes.Unrolling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints one function's statements as CUDA. Every goto jumps forward and out, so none crosses a declaration. */
class CudaStatements extends StatementPrinter {
    private final Names names;
    private final KernelProgram program;
    private final Map<Target, Unrolling> loops;
    private final CudaExpressions expressions;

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

    @Override
    String value(Expr expr) {
        return expressions.loose(expr).argument();
    }

    @Override
    String declaration(Stmt.Declare declare) {
        return CudaLiterals.type(declare.variable().type()) + " " + names.of(declare.variable()) + " = "
                + value(declare.value());
    }

    @Override
    String declaration(Stmt.DeclareArray declare) {
        return CudaLiterals.type(declare.array().type()) + " " + names.of(declare.array()) + "["
                + declare.array().length() + "] = "
                + Text.list(declare.elements().stream().map(this::value).toList()) + ";";
    }

    @Override
    String evaluation(Expr expr) {
        Code code = expressions.typed(expr);
        boolean isStatement = expr instanceof Expr.Write || expr instanceof Expr.Call || expr instanceof Expr.Comma;
        return isStatement ? code.text() : "(void) " + code.atLeast(Code.PREFIX);
    }

    @Override
    String exit(Stmt.Return exit) {
        Expr value = exit.value();
        return value == null ? "return;" : yielding(value(value));
    }

    /** A switch expression is a lambda, which a yield returns from. */
    @Override
    String yielding(String value) {
        return "return " + value + ";";
    }

    @Override
    String farJump(Stmt.Jump jump) {
        return "goto " + label(jump) + ";";
    }

    @Override
    Optional<Stmt> replacement(Stmt.Switch choice) {
        return ChannelSwitches.asIfs(choice, program);
    }

    @Override
    String selector(Expr selector) {
        return expressions.typed(selector).atLeast(Code.PRIMARY) + ".value";
    }

    @Override
    String branch(Stmt.Case branch, String body, boolean fallsThrough) {
        String labels = branch.labels().stream()
                .map(label -> "case " + value(Expr.Literal.of(label)) + ":")
                .collect(Collectors.joining(" "));
        List<Stmt> statements = branch.body().statements();
        boolean leaves =
                !statements.isEmpty() && statements.get(statements.size() - 1).leaves();
        return (labels.isEmpty() ? "default:" : labels) + " " + Text.braced(body)
                + (fallsThrough || leaves ? "" : " break;");
    }

    @Override
    String continuable(Target target, String body) {
        Stmt.Jump jump = new Stmt.Jump(target, true);
        return farJumps.contains(jump) ? Text.braced(body) + "\n" + label(jump) + ":;" : body;
    }

    @Override
    String breakable(Target target, String statement) {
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

    @Override
    String origin(int line) {
        return CudaWriter.origin(line);
    }

    private String label(Stmt.Jump jump) {
        return names.of(
                jump,
                (jump.continues() ? "continue_" : "break_") + jump.target().name());
    }
}
