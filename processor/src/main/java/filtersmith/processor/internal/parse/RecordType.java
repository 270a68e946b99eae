package filtersmith.processor.internal.parse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A record of primitives that is no more than its components, so that a variable for each can stand for it. An enum
 * counts as a record whose one component is its ordinal.
 */
record RecordType(TypeElement element, List<String> names, List<Type> types) {
    /** Returns nothing for a type that is no record, and rejects a record that kernels cannot use. */
    static Optional<RecordType> of(Source source, TypeMirror type, Tree use) {
        if (type instanceof DeclaredType declared && declared.asElement().getKind() == ElementKind.ENUM) {
            // Any enum will do, but a library's is watched for changes.
            source.homeOf(declared.asElement(), use);
            return Optional.of(
                    new RecordType((TypeElement) declared.asElement(), List.of("ordinal"), List.of(Type.INT)));
        }
        return type instanceof DeclaredType declared && declared.asElement().getKind() == ElementKind.RECORD
                ? Optional.of(checked(source, (TypeElement) declared.asElement(), use))
                : Optional.empty();
    }

    /** Does the same for a type that is named in a method's body. */
    static Optional<RecordType> named(MethodScope frame, Tree name) {
        return Syntax.dottedName(name)
                .flatMap(frame.resolver::type)
                .flatMap(type -> of(frame.source, type.asType(), name));
    }

    private static RecordType checked(Source from, TypeElement element, Tree use) {
        Optional<Source> home = from.homeOf(element, use);
        // The runtime's own records, such as Size, are known to be no more than their components.
        if (home.isEmpty()
                && !from.elements().getPackageOf(element).getQualifiedName().contentEquals("filtersmith")) {
            throw from.problems()
                    .reject(
                            Tag.RECORD,
                            use,
                            "A kernel cannot use " + element.getSimpleName() + ", because only source in this file and"
                                    + " in kernel libraries is translated for the GPU. Move the record into this file,"
                                    + " or mark it with @KernelLibrary.");
        }
        Source source = home.orElse(from);
        Tree tree = source.declaration(element).orElse(use);
        List<? extends RecordComponentElement> components = element.getRecordComponents();
        List<Type> types = Problems.each(
                components,
                each -> Syntax.primitive(each.asType().getKind())
                        .orElseThrow(() -> source.problems()
                                .reject(
                                        Tag.RECORD,
                                        tree,
                                        "A kernel keeps a record in primitive variables, but " + each.getSimpleName()
                                                + " is " + each.asType()
                                                + ". Give the record only primitive components.")));
        RecordType type = new RecordType(
                element,
                components.stream().map(each -> each.getSimpleName().toString()).toList(),
                types);
        for (Tree member : tree instanceof ClassTree declared ? declared.getMembers() : List.<Tree>of()) {
            if (member instanceof MethodTree method
                    && method.getParameters().isEmpty()
                    && type.names.contains(method.getName().toString())) {
                throw source.problems()
                        .reject(
                                Tag.RECORD,
                                method,
                                "A kernel reads a record's components directly, so it would miss this accessor. Give"
                                        + " the method another name.");
            }
        }
        return type;
    }

    /** Returns whether a constructor only stores its arguments. */
    static boolean isPlain(Source from, ExecutableElement constructor, Tree use) {
        Source source = from.homeOf(constructor, use).orElse(from);
        // Only the canonical constructor can be empty, and javac gives it a call of super().
        return !(source.place(constructor) instanceof MethodTree tree)
                || tree.getBody() == null
                || tree.getBody().getStatements().stream()
                        .allMatch(statement -> statement.toString().startsWith("super()"));
    }

    /** Returns whether no constructor that takes the components changes them. */
    boolean keepsItsArguments(Source from, Tree use) {
        return ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
                .filter(constructor -> constructor.getParameters().stream()
                        .map(parameter -> Syntax.primitive(parameter.asType().getKind()))
                        .toList()
                        .equals(types.stream().map(Optional::of).toList()))
                .filter(constructor -> !isPlain(from, constructor, use))
                .map(constructor -> new UniformValues(
                        from.homeOf(constructor, use).orElseThrow().place(constructor)))
                .noneMatch(body ->
                        names.stream().anyMatch(name -> body.isAssigned(name) || body.isAssigned("this." + name)));
    }

    boolean isEnum() {
        return element.getKind() == ElementKind.ENUM;
    }

    /** Returns an enum's constants, by ordinal. */
    List<String> constants() {
        return element.getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> member.getSimpleName().toString())
                .toList();
    }

    /** Returns new variables for the components of a record of this name. */
    List<Variable> variables(String name) {
        String stem = name.isEmpty() || name.equals("this") ? "own" : name;
        if (isEnum()) {
            return List.of(Variable.invented(stem, Type.INT));
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> Variable.invented(
                        stem
                                + Character.toUpperCase(names.get(i).charAt(0))
                                + names.get(i).substring(1),
                        types.get(i)))
                .toList();
    }

    /** Returns new variables for a record that has no name. */
    List<Variable> temporaries() {
        String name = element.getSimpleName().toString();
        return variables(Character.toLowerCase(name.charAt(0)) + name.substring(1));
    }

    /** Returns a type to which each component widens without a change to what a pixel stores of it. */
    Type widest() {
        Type widest = types.stream().reduce(Type.INT, Type::promotedWith);
        return widest == Type.FLOAT && (types.contains(Type.INT) || types.contains(Type.LONG)) ? Type.DOUBLE : widest;
    }
}
