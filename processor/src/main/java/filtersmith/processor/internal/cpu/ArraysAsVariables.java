package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Replaces each local array whose indexes are all constant with a variable for each element. */
final class ArraysAsVariables {
    private final Map<Array, List<Variable>> elements = new HashMap<>();

    private ArraysAsVariables(Block body) {
        for (Storage storage : Flow.mentioned(body)) {
            if (storage instanceof Array.Local array) {
                elements.put(
                        array,
                        Stream.generate(() -> Variable.invented(array.name(), array.type()))
                                .limit(array.length())
                                .toList());
            }
        }
        for (Expr expr : Walk.expressions(body)) {
            if (expr instanceof Expr.Element element && !hasConstantIndex(element)) {
                elements.remove(element.array());
            }
        }
    }

    static Block apply(Block body) {
        ArraysAsVariables pass = new ArraysAsVariables(body);
        return pass.declared(Walk.replace(body, pass::replaced));
    }

    private static boolean hasConstantIndex(Expr.Element element) {
        return element.array() instanceof Array.Local array
                && element.operands().get(0) instanceof Literal index
                && Integer.compareUnsigned(index.value().intValue(), array.length()) < 0;
    }

    private Expr replaced(Expr expr) {
        List<Variable> variables = expr instanceof Expr.Element element ? elements.get(element.array()) : null;
        return variables == null
                ? expr
                : new Expr.Read(
                        variables.get(((Literal) expr.operands().get(0)).value().intValue()));
    }

    private Block declared(Block block) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            List<Variable> variables =
                    statement instanceof Stmt.DeclareArray declare ? elements.get(declare.array()) : null;
            if (variables == null) {
                statements.add(statement.mapParts(expr -> expr, this::declared));
            } else {
                variables.forEach(each -> statements.add(new Stmt.Declare(0, each, Literal.zero(each.type()))));
            }
        }
        return new Block(statements);
    }
}
