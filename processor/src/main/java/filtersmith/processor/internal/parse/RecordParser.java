package filtersmith.processor.internal.parse;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.parse.Meaning.Components;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Splits records into a variable or an expression for each component. */
record RecordParser(MethodScope frame) {
    Components creation(NewClassTree tree, RecordType type) {
        List<Meaning> arguments = Problems.each(
                tree.getArguments(),
                each -> new Meaning.Primitive(frame.expressions().value(each)));
        if (Overloads.choose(ElementFilter.constructorsIn(type.element().getEnclosedElements()), arguments)
                .filter(constructor -> RecordType.isPlain(frame.source, constructor, tree))
                .filter(constructor -> arguments.size() == type.types().size())
                .isEmpty()) {
            throw frame.reject(
                    Tag.RECORD,
                    tree,
                    "A kernel creates " + type.element().getSimpleName() + " only from its components " + type.types()
                            + ", by a constructor that has no code. Give those, and move any code into a static method.");
        }
        List<Expr> values = IntStream.range(0, arguments.size())
                .mapToObj(i -> Typing.convert(
                        ((Meaning.Primitive) arguments.get(i)).expr(),
                        type.types().get(i)))
                .toList();
        return new Components(type, List.of(), values);
    }

    /** Reads a field that holds a record. */
    Components constant(VariableElement field, Tree use) {
        Source home = frame.source.homeOf(field, use).orElse(frame.source);
        if (field.getModifiers().containsAll(List.of(Modifier.STATIC, Modifier.FINAL))
                && home.place(field) instanceof VariableTree tree
                && tree.getInitializer() != null
                && frame.helpers.initializer(home, field, tree.getInitializer()).orElse(null)
                        instanceof Components record
                && record.before().isEmpty()
                && record.values().stream().allMatch(Expr.Literal.class::isInstance)) {
            return record;
        }
        throw frame.reject(
                Tag.FIELD,
                use,
                "The GPU cannot see the record " + field.getSimpleName() + ". Make it a static final field of this"
                        + " file or of a @KernelLibrary that is created from constants, or pass its components as kernel parameters.");
    }

    Components required(Meaning meaning, RecordType type, Tree place) {
        if (meaning instanceof Components record && record.type().equals(type)) {
            return record;
        }
        throw frame.reject(
                Tag.TYPE,
                place,
                "This is of type " + meaning.typeName() + ", but "
                        + type.element().getSimpleName() + " is needed. "
                        + (type.isEnum() ? "Name one of its constants." : "Create one with new."));
    }

    /** Evaluates a record, and gives one of its components. */
    Expr component(Components record, String name, Tree place) {
        Components held = record.isVariable() ? record : record.held(frame.source.line(place));
        return StatementValues.of(
                held.before(), held.values().get(record.type().names().indexOf(name)));
    }

    /** Returns an expression that evaluates a record for its effects. */
    Expr discarded(Components record, Tree place) {
        boolean isHeld = record.values().stream().allMatch(Expr.Read.class::isInstance);
        return StatementValues.of((isHeld ? record : record.held(frame.source.line(place))).before());
    }

    /** Declares a local record, given its value if that had to be read to learn its type. */
    List<Stmt> declaration(VariableTree tree, RecordType type, @Nullable Components inferred) {
        List<Variable> variables = type.variables(tree.getName().toString());
        frame.declare(tree.getName(), Components.of(type, List.of(), variables));
        ExpressionTree initializer = tree.getInitializer();
        if (initializer == null) {
            return zeroed(variables);
        }
        Components value =
                inferred != null ? inferred : required(frame.expressions().meaning(initializer), type, initializer);
        int line = frame.source.line(tree);
        Stmt.Block declared = new Stmt.Block(value.declaredAs(variables, line));
        // Java lets an initialiser assign its own variable.
        return Collections.disjoint(Walk.written(declared), variables)
                ? declared.statements()
                : new Stmt.Block(value.held(line).assignedTo(variables, line))
                        .after(zeroed(variables))
                        .statements();
    }

    Components assignment(Components target, AssignmentTree tree) {
        if (!target.isVariable()) {
            throw frame.reject(
                    Tag.TYPE, tree, "This is not a variable, so it cannot change. Copy it into a local variable.");
        }
        List<Variable> variables = target.values().stream()
                .map(value -> ((Expr.Read) value).variable())
                .toList();
        int line = frame.source.line(tree);
        Components value = required(frame.expressions().meaning(tree.getExpression()), target.type(), tree);
        // The new components may be computed from the old.
        Components held =
                value.isVariable() && Collections.disjoint(value.values(), target.values()) ? value : value.held(line);
        return Components.of(target.type(), held.assignedTo(variables, line), variables);
    }

    Components choice(Expr condition, Components ifTrue, Meaning ifFalse, ConditionalExpressionTree tree) {
        int line = frame.source.line(tree);
        List<Variable> variables = ifTrue.type().temporaries();
        Components other = required(ifFalse, ifTrue.type(), tree.getFalseExpression());
        List<Stmt> before = new ArrayList<>(zeroed(variables));
        before.add(new Stmt.If(
                line,
                condition,
                new Stmt.Block(ifTrue.assignedTo(variables, line)),
                new Stmt.Block(other.assignedTo(variables, line))));
        return Components.of(ifTrue.type(), before, variables);
    }

    /** Returns the statements with which a kernel returns a record as its pixel. */
    List<Stmt> pixel(Components record, int line) {
        Components result = record.values().stream().anyMatch(Walk::hasEffects) ? record.held(line) : record;
        Type type = record.type().widest();
        List<Stmt> statements = new ArrayList<>(result.before());
        statements.add(new Stmt.Return(
                line,
                new Expr.Pixel(result.values().stream()
                        .map(value -> Constants.convert(value, type))
                        .toList())));
        return statements;
    }

    static List<Stmt> zeroed(List<Variable> variables) {
        return variables.stream()
                .<Stmt>map(variable -> new Stmt.Declare(0, variable, Expr.Literal.zero(variable.type())))
                .toList();
    }
}
