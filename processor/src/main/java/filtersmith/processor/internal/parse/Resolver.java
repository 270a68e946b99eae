package filtersmith.processor.internal.parse;

import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * Finds the classes, fields and methods that names mean inside one class. Asking javac would attribute the whole file
 * early, which crashes it if the file uses a class that is not generated yet.
 */
record Resolver(Source source, TypeElement owner) {
    Optional<VariableElement> field(String name) {
        return visible(name, VariableElement.class).stream().findFirst();
    }

    List<ExecutableElement> methods(String name) {
        return visible(name, ExecutableElement.class);
    }

    /** Finds a class by its simple or qualified name. */
    Optional<TypeElement> type(String name) {
        int dot = name.lastIndexOf('.');
        if (dot >= 0) {
            return type(name.substring(0, dot))
                    .flatMap(outer -> members(outer, name.substring(dot + 1), TypeElement.class).stream()
                            .findFirst())
                    .or(() -> canonical(name));
        }
        String packageName =
                source.elements().getPackageOf(owner).getQualifiedName().toString();
        return enclosed(name, TypeElement.class).stream()
                .findFirst()
                .or(() -> importedType(name, name))
                .or(() -> canonical(packageName.isEmpty() ? name : packageName + "." + name))
                .or(() -> importedType("*", name))
                .or(() -> canonical("java.lang." + name));
    }

    /** Returns the members of a class that have this name, its own before those it inherits. */
    <T extends Element> List<T> members(TypeElement type, String name, Class<T> kind) {
        return Stream.concat(type.getEnclosedElements().stream(), source.elements().getAllMembers(type).stream())
                .filter(member -> member.getSimpleName().contentEquals(name) && kind.isInstance(member))
                .map(kind::cast)
                .distinct()
                .toList();
    }

    private <T extends Element> List<T> visible(String name, Class<T> kind) {
        List<T> found = new ArrayList<>(enclosed(name, kind));
        if (found.isEmpty()) {
            Stream.concat(imports(name, true), imports("*", true))
                    .flatMap(qualifier -> canonical(qualifier).stream())
                    .flatMap(type -> members(type, name, kind).stream())
                    .filter(member -> member.getModifiers().contains(Modifier.STATIC)
                            && !member.getModifiers().contains(Modifier.PRIVATE))
                    .distinct()
                    .forEach(found::add);
        }
        return found;
    }

    private <T extends Element> List<T> enclosed(String name, Class<T> kind) {
        for (Element scope = owner; scope instanceof TypeElement type; scope = scope.getEnclosingElement()) {
            List<T> found = members(type, name, kind);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private Optional<TypeElement> importedType(String lastPart, String name) {
        return Stream.concat(imports(lastPart, false), imports(lastPart, true))
                .flatMap(qualifier -> canonical(qualifier + "." + name).stream())
                .findFirst();
    }

    /** Returns what stands before the last dot, for the imports that end in this name or star. */
    private Stream<String> imports(String lastPart, boolean isStatic) {
        return source.unit().getImports().stream()
                .filter(each -> each.isStatic() == isStatic)
                .map(ImportTree::getQualifiedIdentifier)
                .filter(MemberSelectTree.class::isInstance)
                .map(MemberSelectTree.class::cast)
                .filter(select -> select.getIdentifier().contentEquals(lastPart))
                .map(select -> Syntax.dottedName(select.getExpression()).orElse(""));
    }

    private Optional<TypeElement> canonical(String name) {
        var module = source.elements().getModuleOf(owner);
        return Optional.ofNullable(
                module == null
                        ? source.elements().getTypeElement(name)
                        : source.elements().getTypeElement(module, name));
    }
}
