package filtersmith.processor.internal.write;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints the statements of flat code as Java. */
record JavaStatements(JavaExpressions expressions, Set<Storage> fields, Function<Target, String> labels) {
    String print(Stmt.Block block) {
        return block.statements().stream()
                .map(this::statement)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private String statement(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            Variable variable = declare.variable();
            return (fields.contains(variable) ? "" : variable.type() + " ") + name(variable) + " = "
                    + value(declare.value()) + ";";
        } else if (statement instanceof Stmt.DeclareArray declare) {
            String zero = value(Expr.Literal.zero(declare.array().type()));
            return declare.elements().isEmpty()
                    ? "java.util.Arrays.fill(" + name(declare.array()) + ", " + zero + ");"
                    : "";
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            return value(evaluate.expr()) + ";";
        } else if (statement instanceof Stmt.If choice) {
            String text = "if (" + value(choice.condition()) + ") " + braced(choice.then());
            return choice.otherwise().statements().isEmpty() ? text : text + " else " + braced(choice.otherwise());
        } else if (statement instanceof Stmt.Loop loop) {
            return labels.apply(loop.target()) + ": while (" + value(loop.condition()) + ") " + braced(loop.body());
        } else if (statement instanceof Stmt.Labeled labeled) {
            return labels.apply(labeled.target()) + ": " + braced(labeled.body());
        } else if (statement instanceof Stmt.Jump jump) {
            return "break " + labels.apply(jump.target()) + ";";
        }
        return "return " + value(requireNonNull(((Stmt.Return) statement).value())) + ";";
    }

    private String braced(Stmt.Block block) {
        return Text.braced(print(block));
    }

    private String name(Storage storage) {
        return expressions.names().apply(storage);
    }

    private String value(Expr expr) {
        return expressions.print(expr).text();
    }
}
