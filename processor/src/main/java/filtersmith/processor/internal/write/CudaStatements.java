package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.passes.ChannelSwitches;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.processor.internal.passes.Unrolling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Prints one function's statements as CUDA. Every goto jumps forward and out, so none crosses a declaration. */
final class CudaStatements extends StatementPrinter {
    private final Names names;
    private final KernelProgram program;
    private final Map<Target, Unrolling> loops;
    private final CudaExpressions expressions;

    CudaStatements(Names names, Lowered kernel) {
        this.names = names;
        this.program = kernel.program();
        this.loops = kernel.loops();
        this.expressions = new CudaExpressions(names, kernel.divisors(), kernel.insideReads(), this);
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
        String pragma = switch (loops.getOrDefault(target, Unrolling.UNKNOWN_TRIP_COUNT)) {
            case ALWAYS -> "FS_UNROLL ";
            case WHERE_SIZES_ARE_KNOWN -> "FS_UNROLL_MASK ";
            case UNKNOWN_TRIP_COUNT, TOO_LARGE -> "";
        };
        Stmt.Jump jump = new Stmt.Jump(target, false);
        return pragma + statement + (farJumps.contains(jump) ? "\n" + label(jump) + ":;" : "");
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
