package filtersmith.processor.internal.parse;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;

/** Reads a static array field whose contents are fixed at compile time. */
record TableParser(Source source) {
    static String readOnly(String name) {
        return "The array " + name + " is read-only, because all samples share it and the GPU holds a copy."
                + " Copy the elements into a local array, and change that.";
    }

    Array.Table table(VariableElement field, Tree use, Helpers helpers) {
        Optional<Source> home = source.homeOf(field, use);
        boolean isPrivate = field.getModifiers().contains(Modifier.PRIVATE);
        if (home.isEmpty()
                || !field.getModifiers().contains(Modifier.FINAL)
                || !(isPrivate || Libraries.around(field).isPresent())) {
            throw reject(
                    use,
                    "Other code could change " + field.getSimpleName() + " after the GPU has its copy. Declare it"
                            + " private static final in this file, or static final in a @KernelLibrary, or pass it as"
                            + " a kernel parameter.");
        }
        Map<VariableElement, Optional<Array.Table>> tables = source.all().tables;
        if (!tables.containsKey(field)) {
            VariableTree tree = (VariableTree) home.get().place(field);
            MethodScope frame = new MethodScope(home.get(), field, helpers, Type.VOID);
            // An initialiser that mentions its own table finds this stand-in, and fails as not constant.
            tables.put(field, Optional.of(new Array.Table("", Type.INT, List.of(0), List.of())));
            tables.put(field, Problems.attempt(() -> new TableParser(home.get()).read(field, tree, frame)));
            new TableUses(home.get(), field).check(tree);
        }
        Array.Table table = tables.getOrDefault(field, Optional.empty()).orElseThrow(Rejected::new);
        if (!isPrivate) {
            source.all().noteOpen(field, table, source);
        }
        return table;
    }

    private Array.Table read(VariableElement field, VariableTree tree, MethodScope frame) {
        String name = field.getSimpleName().toString();
        Optional<Type> flat = Syntax.elementType(field.asType());
        Type type = flat.or(() -> Syntax.elementType(((ArrayType) field.asType()).getComponentType()))
                .orElseThrow(() -> reject(
                        tree,
                        "A table holds primitives in one or two dimensions, so that the GPU can hold a copy."
                                + " Flatten " + name + " into such an array."));
        List<? extends ExpressionTree> items = listed(tree.getInitializer() == null ? tree : tree.getInitializer());
        if (flat.isPresent()) {
            return new Array.Table(name, type, List.of(items.size()), constants(items, type, frame));
        }
        List<List<Expr.Literal>> rows = Problems.each(items, row -> constants(listed(row), type, frame));
        int width = rows.isEmpty() ? 0 : rows.get(0).size();
        for (int row = 0; row < rows.size(); row++) {
            if (rows.get(row).size() != width) {
                throw reject(
                        items.get(row),
                        "This row has " + rows.get(row).size() + " elements and the first has " + width
                                + ", but a table is rectangular. Pad the shorter rows.");
            }
        }
        return new Array.Table(
                name,
                type,
                List.of(rows.size(), width),
                rows.stream().flatMap(List::stream).toList());
    }

    private List<? extends ExpressionTree> listed(Tree tree) {
        if (tree instanceof NewArrayTree array && array.getInitializers() != null) {
            return array.getInitializers();
        }
        throw notConstant(tree);
    }

    private List<Expr.Literal> constants(List<? extends ExpressionTree> items, Type type, MethodScope frame) {
        return Problems.each(items, item -> {
            if (frame.expressions().value(item, type) instanceof Expr.Literal literal) {
                return literal;
            }
            throw notConstant(item);
        });
    }

    private Rejected notConstant(Tree tree) {
        return reject(
                tree,
                "A table is copied into the GPU code at compile time, so it must list constants, as in {1, 2, 1}."
                        + " Compute other arrays in a @Factory method, and pass them as kernel parameters.");
    }

    private Rejected reject(Tree place, String message) {
        return source.problems().reject(Tag.TABLE, place, message);
    }
}
