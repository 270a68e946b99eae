package filtersmith.processor.internal.parse;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Type;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Gives meaning to simple and dotted names: locals, constants, tables and array lengths. */
record NameParser(MethodScope frame) {
    Meaning identifier(IdentifierTree tree) {
        String name = tree.getName().toString();
        if (frame.hasLocal(name)) {
            return frame.local(name);
        }
        return field(frame.resolver.field(name).orElseThrow(() -> unresolved(tree, name)), tree);
    }

    Meaning select(MemberSelectTree tree) {
        String name = tree.getIdentifier().toString();
        Optional<TypeElement> owner = qualifyingClass(tree.getExpression());
        if (owner.isPresent()) {
            return field(
                    frame.resolver.members(owner.get(), name, VariableElement.class).stream()
                            .findFirst()
                            .orElseThrow(() -> unresolved(tree, tree.toString())),
                    tree);
        }
        Meaning qualifier = frame.expressions().meaning(tree.getExpression());
        if (qualifier instanceof Meaning.Elements elements && name.equals("length")) {
            return new Meaning.Primitive(new Expr.Length(elements.array(), elements.indexes()));
        }
        if (qualifier instanceof Meaning.Components value && value.type().isEnum()) {
            throw new EnumParser(frame).field(value.type(), name, tree);
        }
        if (qualifier instanceof Meaning.Components record
                && record.type().names().contains(name)) {
            return new Meaning.Primitive(new RecordParser(frame).component(record, name, tree));
        }
        throw frame.reject(
                Tag.TYPE,
                tree,
                qualifier.typeName() + " has no field " + name
                        + ". Arrays have length, and windows and samplers have only methods.");
    }

    /** Returns the class that stands before a dot, unless a variable of that name hides it. */
    Optional<TypeElement> qualifyingClass(ExpressionTree tree) {
        return Syntax.dottedName(tree).flatMap(name -> {
            String first = name.split("\\.", -1)[0];
            if (frame.hasLocal(first) || frame.resolver.field(first).isPresent()) {
                return Optional.empty();
            }
            Optional<TypeElement> type = frame.resolver.type(name);
            if (type.isEmpty() && !startsWithClass(tree)) {
                throw unresolved(tree, name);
            }
            return type;
        });
    }

    private boolean startsWithClass(ExpressionTree tree) {
        return tree instanceof MemberSelectTree select
                && (Syntax.dottedName(select.getExpression())
                                .flatMap(frame.resolver::type)
                                .isPresent()
                        || startsWithClass(select.getExpression()));
    }

    Meaning field(VariableElement field, Tree use) {
        boolean isStatic = field.getModifiers().contains(Modifier.STATIC);
        if (isStatic && field.asType().getKind() == TypeKind.ARRAY) {
            return Meaning.of(new TableParser(frame.source).table(field, use, frame.helpers));
        }
        if (!isStatic
                && frame.hasLocal("this")
                && frame.local("this") instanceof Meaning.Components own
                && own.type().element().equals(field.getEnclosingElement())) {
            if (own.type().isEnum()) {
                throw new EnumParser(frame).field(own.type(), field.getSimpleName(), use);
            }
            return new Meaning.Primitive(
                    new RecordParser(frame).component(own, field.getSimpleName().toString(), use));
        }
        Optional<RecordType> record = RecordType.of(frame.source, field.asType(), use);
        if (record.isPresent()) {
            return field.getKind() == ElementKind.ENUM_CONSTANT
                    ? EnumParser.constant(record.get(), field)
                    : new RecordParser(frame).constant(field, use);
        }
        Optional<Type> type = Syntax.primitive(field.asType().getKind());
        if (type.isEmpty()) {
            throw frame.reject(
                    Tag.FIELD,
                    use,
                    "A kernel cannot use the object " + use + ", because it also runs on the GPU. Use primitive"
                            + " constants, tables and parameters. To see a kernel's values, call it from a test.");
        }
        Object constant = field.getConstantValue();
        if (!isStatic || constant == null) {
            throw frame.reject(
                    Tag.FIELD,
                    use,
                    "The field " + field.getSimpleName() + " is not a compile-time constant, so the GPU cannot see it."
                            + " Make it static final with a constant value, or pass it as a kernel parameter.");
        }
        // A library's own class has its constants compiled in, as the filter's has.
        if (frame.source != frame.source.all().own) {
            frame.source.homeOf(field, use);
        }
        return new Meaning.Primitive(Constants.literal(type.get(), constant));
    }

    Rejected unresolved(Tree tree, String name) {
        return frame.reject(
                Tag.UNRESOLVED, tree, "Cannot find " + name + ". Check its spelling, or declare or import it.");
    }
}
