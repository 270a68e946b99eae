package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Prints one function's statements as Java. */
final class JavaStatements extends StatementPrinter {
    private final RowSetup setup;
    private final JavaExpressions expressions;
    private final BiFunction<Stmt.Return, String, String> returning;

    /** The last argument prints a return statement, given its printed value. */
    JavaStatements(
            RowSetup setup, JavaInputs inputs, JavaTables tables, BiFunction<Stmt.Return, String, String> returning) {
        this.setup = setup;
        this.expressions = new JavaExpressions(setup, inputs, tables, this);
        this.returning = returning;
    }

    @Override
    String value(Expr expr) {
        return expressions.print(expr).text();
    }

    @Override
    String declaration(Stmt.Declare declare) {
        return declare.variable().type() + " " + setup.names.of(declare.variable()) + " = " + value(declare.value());
    }

    @Override
    String declaration(Stmt.DeclareArray declare) {
        Array.Local array = declare.array();
        String name = setup.names.of(array);
        StringBuilder text = new StringBuilder(array.type() + "[] " + name + " = " + setup.scratch(array) + ";");
        if (declare.elements().isEmpty()) {
            text.append("\njava.util.Arrays.fill(" + name + ", " + value(Expr.Literal.zero(array.type())) + ");");
        }
        for (int i = 0; i < declare.elements().size(); i++) {
            text.append(
                    "\n" + name + "[" + i + "] = " + value(declare.elements().get(i)) + ";");
        }
        return text.toString();
    }

    @Override
    String evaluation(Expr expr) {
        boolean isStatement = expr instanceof Expr.Write || expr instanceof Expr.Call;
        return isStatement ? value(expr) : setup.sink(expr.type()) + " = " + value(expr);
    }

    @Override
    String exit(Stmt.Return exit) {
        Expr value = exit.value();
        return value == null ? "return;" : returning.apply(exit, value(value));
    }

    @Override
    String yielding(String value) {
        // javac takes a comma in the first parentheses, as between case labels, for a call of a method named yield.
        return "yield " + (value.startsWith("(switch ") ? "(" + value + ")" : value) + ";";
    }

    @Override
    String farJump(Stmt.Jump jump) {
        return (jump.continues() ? "continue " : "break ") + label(jump.target()) + ";";
    }

    @Override
    String selector(Expr selector) {
        return value(selector);
    }

    @Override
    String branch(Stmt.Case branch, String body, boolean fallsThrough) {
        String labels = branch.labels().isEmpty()
                ? "default"
                : branch.labels().stream().map(Object::toString).collect(Collectors.joining(", ", "case ", ""));
        return labels + (fallsThrough ? ": " : " -> ") + Text.braced(body);
    }

    @Override
    String continuable(Target target, String body) {
        return body;
    }

    @Override
    String breakable(Target target, String statement) {
        boolean needsLabel = farJumps.stream().anyMatch(jump -> jump.target().equals(target));
        return needsLabel ? label(target) + ":\n" + statement : statement;
    }

    @Override
    String origin(int line) {
        return "";
    }

    private String label(Target target) {
        return setup.names.of(target, target.name());
    }
}
