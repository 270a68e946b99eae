package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Java's choice among overloads, as far as it goes without boxing and varargs. */
final class Overloads {
    private Overloads() {}

    /** Among methods with the same parameters, the first hides the others. */
    static Optional<ExecutableElement> choose(List<ExecutableElement> methods, List<Meaning> arguments) {
        List<ExecutableElement> applicable = methods.stream()
                .filter(method -> method.getParameters().size() == arguments.size()
                        && IntStream.range(0, arguments.size())
                                .allMatch(i -> accepts(parameter(method, i), arguments.get(i))))
                .toList();
        return applicable.stream()
                .filter(method -> applicable.stream().allMatch(other -> isAsSpecific(method, other)))
                .findFirst();
    }

    private static boolean accepts(TypeMirror parameter, Meaning argument) {
        if (argument instanceof Meaning.Primitive primitive) {
            return Syntax.primitive(parameter.getKind())
                    .filter(type -> Typing.passes(primitive.expr(), type))
                    .isPresent();
        }
        String prefix =
                argument instanceof Meaning.Image || argument instanceof Meaning.Gathering ? "filtersmith." : "";
        return nameOf(parameter).equals(prefix + argument.typeName());
    }

    /** Spells a type without its annotations. */
    static String nameOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return nameOf(((ArrayType) type).getComponentType()) + "[]";
        }
        if (type.getKind() == TypeKind.DECLARED) {
            return ((TypeElement) ((DeclaredType) type).asElement())
                    .getQualifiedName()
                    .toString();
        }
        return Syntax.primitive(type.getKind()).map(Type::toString).orElseGet(type::toString);
    }

    private static boolean isAsSpecific(ExecutableElement method, ExecutableElement other) {
        return IntStream.range(0, method.getParameters().size()).allMatch(i -> {
            Optional<Type> own = Syntax.primitive(parameter(method, i).getKind());
            Optional<Type> theirs = Syntax.primitive(parameter(other, i).getKind());
            return own.isEmpty() || theirs.isEmpty() || own.get().widensTo(theirs.get());
        });
    }

    private static TypeMirror parameter(ExecutableElement method, int index) {
        return method.getParameters().get(index).asType();
    }
}
