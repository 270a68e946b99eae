package filtersmith.processor.internal.parse;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.parse.Meaning.Components;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Reads what enums have beyond records: constants, comparisons and case labels. */
record EnumParser(MethodScope frame) {
    static boolean isEnum(Meaning meaning) {
        return meaning instanceof Components value && value.type().isEnum();
    }

    static Components constant(RecordType type, VariableElement field) {
        int ordinal = type.constants().indexOf(field.getSimpleName().toString());
        return new Components(type, List.of(), List.of(Expr.Literal.of(ordinal)));
    }

    static Expr ordinal(Components value) {
        // A switch expression must not take the type of the place where the ordinal stands.
        return Typing.cast(StatementValues.of(value.before(), value.values().get(0)), Type.INT);
    }

    /** Reads an operator whose left operand is an enum. */
    Expr comparison(Components left, Meaning right, BinaryTree tree) {
        Op op = Syntax.operator(tree);
        if (op != Op.EQUAL && op != Op.NOT_EQUAL) {
            throw frame.reject(
                    Tag.ENUM,
                    tree,
                    "The operator " + op.symbol() + " does not apply to an enum. Use ==, != or its ordinal().");
        }
        Components other = new RecordParser(frame).required(right, left.type(), tree.getRightOperand());
        return new Expr.Binary(op, ordinal(left), ordinal(other));
    }

    int label(RecordType type, ExpressionTree tree) {
        String name = Syntax.dottedName(tree).orElse("");
        int ordinal = type.constants().indexOf(name.substring(name.lastIndexOf('.') + 1));
        if (ordinal < 0) {
            throw frame.reject(
                    Tag.ENUM,
                    tree,
                    type.element().getSimpleName() + " has no constant " + tree + ". Name one of " + type.constants()
                            + ".");
        }
        return ordinal;
    }

    /** Makes the last case of a switch expression its default, once the cases are known to name every constant. */
    Stmt.Switch exhaustive(RecordType type, Stmt.Switch body, Tree tree) {
        List<String> missing = new ArrayList<>(type.constants());
        body.cases()
                .forEach(each -> each.labels()
                        .forEach(ordinal -> missing.remove(type.constants().get(ordinal))));
        if (!missing.isEmpty() || body.cases().isEmpty()) {
            throw frame.reject(
                    Tag.ENUM, tree, "This switch expression leaves out " + missing + ". Add cases, or a default.");
        }
        List<Stmt.Case> cases = new ArrayList<>(body.cases());
        cases.add(new Stmt.Case(List.of(), cases.remove(cases.size() - 1).body()));
        return new Stmt.Switch(body.line(), body.target(), body.selector(), cases, body.fallsThrough());
    }

    /** Refuses a call that a constant's own body might answer. */
    void checkCall(RecordType type, ExecutableElement method, Tree call) {
        // Only an enum in which some constant has a body is not final.
        if (type.isEnum()
                && Stream.of(type.element(), method)
                        .noneMatch(each -> each.getModifiers().contains(Modifier.FINAL))) {
            throw frame.reject(
                    Tag.ENUM,
                    call,
                    "The constants of " + type.element().getSimpleName() + " have bodies, but the GPU has no virtual"
                            + " calls. Give " + method.getSimpleName() + " one body with a switch on this, and make"
                            + " it final.");
        }
    }

    Rejected field(RecordType type, CharSequence name, Tree use) {
        return frame.reject(
                Tag.ENUM,
                use,
                "A kernel sees only which constant of " + type.element().getSimpleName() + " it has, and not the field "
                        + name + ". Get the value from a switch, or pass it from a @Factory method.");
    }
}
