package filtersmith.processor.internal.parse;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Reads the declarations of local variables and arrays. */
record DeclarationParser(MethodScope frame) {
    /** Every GPU thread has its own copy of a local array. */
    private static final int MAX_ARRAY_LENGTH = 1024;

    static boolean isInferred(VariableTree tree) {
        return tree.getType() == null || tree.getType().toString().equals("var");
    }

    /** Returns no statement for a constant, since its uses are folded. */
    List<Stmt> declaration(VariableTree tree) {
        reserve(tree);
        ExpressionTree initializer = tree.getInitializer();
        Tree creation = initializer == null ? tree : Syntax.withoutParentheses(initializer);
        if (isInferred(tree)) {
            if (initializer == null) {
                throw frame.reject(Tag.TYPE, tree, "A var has no type without a value. Give it one, or name its type.");
            }
            if (creation instanceof NewArrayTree array) {
                Optional<Type> element = Optional.ofNullable(array.getType()).flatMap(Syntax::primitive);
                return List.of(array(tree, element.orElseThrow(() -> notPrimitive(tree)), array));
            }
            Meaning meaning = frame.expressions().meaning(initializer);
            if (meaning instanceof Meaning.Components record) {
                return new RecordParser(frame).declaration(tree, record.type(), record);
            }
            Expr value = frame.expressions().valueOf(meaning, initializer);
            return finish(tree, declare(tree, value.type()), value);
        }
        Optional<Type> element = Syntax.elementType(tree.getType());
        if (element.isPresent()) {
            return List.of(array(tree, element.get(), creation));
        }
        Optional<RecordType> record = RecordType.named(frame, tree.getType());
        if (record.isPresent()) {
            return new RecordParser(frame).declaration(tree, record.get(), null);
        }
        Optional<Type> type = Syntax.primitive(tree.getType());
        if (type.isEmpty()) {
            if (creation instanceof NewClassTree allocation) {
                frame.expressions().value(allocation);
            }
            throw notPrimitive(tree);
        }
        Variable variable = declare(tree, type.get());
        if (initializer == null) {
            return List.of(new Stmt.Declare(frame.source.line(tree), variable, Expr.Literal.zero(type.get())));
        }
        return finish(tree, variable, frame.expressions().value(initializer, type.get()));
    }

    /** Brings a name into scope, so that its uses need no message if its declaration is rejected. */
    void reserve(VariableTree tree) {
        String name = tree.getName().toString();
        if (frame.hasLocal(name) && !isUnnamed(name)) {
            frame.source
                    .problems()
                    .add(Tag.TYPE, tree, "Another variable is named " + name + " here. Rename one of them.");
        }
        frame.declareRejected(name);
    }

    /** Since Java 22, any number of variables may be the unnamed one. */
    private static boolean isUnnamed(String name) {
        return name.isEmpty() || name.equals("_");
    }

    Variable declare(VariableTree tree, Type type) {
        String name = tree.getName().toString();
        Variable variable = isUnnamed(name) ? Variable.invented("unused", type) : frame.variable(name, type);
        frame.declare(name, Meaning.of(variable));
        return variable;
    }

    private List<Stmt> finish(VariableTree tree, Variable variable, Expr value) {
        if (value instanceof Expr.Literal && tree.getModifiers().getFlags().contains(Modifier.FINAL)) {
            frame.declare(tree.getName(), new Meaning.Primitive(value));
            return List.of();
        }
        frame.uniform.of(value).ifPresent(uniform -> frame.uniform.define(variable, uniform));
        return List.of(new Stmt.Declare(frame.source.line(tree), variable, value));
    }

    private Stmt array(VariableTree tree, Type type, Tree initializer) {
        if (!(initializer instanceof NewArrayTree creation)) {
            throw frame.reject(
                    Tag.ARRAY,
                    initializer,
                    "A local array is created where it is declared and has one name, because the GPU has no heap."
                            + " Write new " + type + "[LENGTH] or {...} here, or use the other array by its own name.");
        }
        if (creation.getDimensions().size() > 1) {
            throw notPrimitive(tree);
        }
        List<? extends ExpressionTree> items =
                creation.getInitializers() == null ? List.of() : creation.getInitializers();
        int length = creation.getDimensions().isEmpty()
                ? items.size()
                : length(creation.getDimensions().get(0));
        if (length < 1 || length > MAX_ARRAY_LENGTH) {
            throw frame.reject(
                    Tag.ARRAY,
                    creation,
                    "A local array has 1 to " + MAX_ARRAY_LENGTH + " elements, because every GPU thread holds its own,"
                            + " but this has " + length + ". Change the length, or use a table or an array parameter.");
        }
        String name = tree.getName().toString();
        boolean mayClash = isUnnamed(name) || frame.isInlined;
        Array.Local array = new Array.Local(mayClash ? frame.helpers.uniqueName(name) : name, type, length);
        frame.declare(tree.getName(), Meaning.of(array));
        List<Expr> elements = Problems.each(items, item -> frame.expressions().value(item, type));
        return new Stmt.DeclareArray(frame.source.line(tree), array, elements);
    }

    private int length(ExpressionTree tree) {
        Expr length = frame.expressions().value(tree, Type.INT);
        if (length instanceof Expr.Literal literal) {
            return literal.value().intValue();
        }
        if (frame.helpers.isTrial && (length instanceof Expr.Shape || length instanceof Expr.Length)) {
            return 1;
        }
        if (length instanceof Expr.Shape shape && shape.method().equals("count")) {
            KernelInput.Radius radius = shape.input().radius();
            if (radius != null) {
                return radius.width() * radius.height();
            }
        }
        if (length instanceof Expr.Length other
                && other.operands().isEmpty()
                && !other.array().lengths().isEmpty()) {
            return other.array().lengths().get(0);
        }
        throw frame.reject(
                Tag.ARRAY,
                tree,
                "A local array's length must be a compile-time constant, because the GPU has no heap. Use the largest"
                        + " length that can occur.");
    }

    Rejected notPrimitive(VariableTree tree) {
        if (tree.getType() instanceof ArrayTypeTree rows
                && Syntax.elementType(rows.getType()).isPresent()) {
            return frame.reject(
                    Tag.ARRAY,
                    tree,
                    "A local array has one dimension, because the GPU has no arrays of references. Move constants to a"
                            + " private static final table, which may have two, or index with row * width + column.");
        }
        return frame.reject(
                Tag.TYPE,
                tree,
                "The variable " + tree.getName() + " cannot have this type, because the GPU has no objects."
                        + " Use a primitive, a record of primitives, or a one-dimensional array of primitives.");
    }
}
