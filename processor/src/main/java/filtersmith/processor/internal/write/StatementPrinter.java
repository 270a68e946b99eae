package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints one function's statements, as far as Java and C++ spell them alike. */
abstract class StatementPrinter {
    /** The jumps that a plain break or continue cannot make. */
    final Set<Stmt.Jump> farJumps = new HashSet<>();

    /** The loops and switches around the current statement, innermost first. */
    private final Deque<Stmt> enclosing = new ArrayDeque<>();

    private final Deque<Type> yieldTypes = new ArrayDeque<>();

    /** Prints an expression where its type is already settled, as in an initialiser. */
    abstract String value(Expr expr);

    abstract String declaration(Stmt.Declare declare);

    abstract String declaration(Stmt.DeclareArray declare);

    abstract String evaluation(Expr expr);

    abstract String exit(Stmt.Return exit);

    abstract String yielding(String value);

    abstract String farJump(Stmt.Jump jump);

    abstract String selector(Expr selector);

    abstract String branch(Stmt.Case branch, String body, boolean fallsThrough);

    /** Adds what a loop's body needs for the jumps that continue it. */
    abstract String continuable(Target target, String body);

    /** Adds what a loop, switch or block needs for the jumps that leave it. */
    abstract String breakable(Target target, String statement);

    /** Returns what goes before a statement from this line of the source. */
    abstract String origin(int line);

    /** Returns another statement to print in a switch's place, if the language has a better one. */
    Optional<Stmt> replacement(Stmt.Switch choice) {
        return Optional.empty();
    }

    /** Prints one of a block's statements. */
    String listed(Stmt statement) {
        return origin(statement.line()) + statement(statement);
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
            return yielding(value(Constants.convert(result.value(), yieldTypes.element())));
        }
        return exit((Stmt.Return) statement);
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
    private String continued(int line) {
        String origin = origin(line);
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
        Optional<Stmt> replacement = replacement(choice);
        if (replacement.isPresent()) {
            return statement(replacement.get());
        }
        String selector = selector(choice.selector());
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
        return farJump(jump);
    }
}
