package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.Pin;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** One use of an annotation of the package {@code filtersmith}, whose values may not compile. */
record Annotation(Source source, Element element, AnnotationMirror mirror) {
    static Optional<Annotation> find(Source source, Element element, String simpleName) {
        return mirrorOn(element, simpleName).map(mirror -> new Annotation(source, element, mirror));
    }

    static Optional<? extends AnnotationMirror> mirrorOn(Element element, String simpleName) {
        return element.getAnnotationMirrors().stream()
                .filter(mirror -> mirror.getAnnotationType().asElement() instanceof TypeElement type
                        && type.getQualifiedName().contentEquals("filtersmith." + simpleName))
                .findFirst();
    }

    Rejected reject(Tag tag, String message) {
        return source.problems().reject(tag, place(), message);
    }

    private Tree place() {
        Tree tree = source.trees().getTree(element, mirror);
        return tree == null ? source.place(element) : tree;
    }

    boolean gives(String member) {
        return mirror.getElementValues().keySet().stream()
                .anyMatch(key -> key.getSimpleName().contentEquals(member));
    }

    /** Returns a member's value, or its default. */
    <T> T get(String member, Class<T> kind) {
        return checked(
                source.elements().getElementValuesWithDefaults(mirror).entrySet().stream()
                        .filter(entry -> entry.getKey().getSimpleName().contentEquals(member))
                        .map(entry -> entry.getValue().getValue())
                        .findFirst()
                        .orElse(""),
                member,
                kind);
    }

    /** Returns the distinct constants in an array. */
    <E extends Enum<E>> List<E> constants(String member, Class<E> kind) {
        List<?> values = get(member, List.class);
        return values.stream()
                .map(each -> checked(((AnnotationValue) each).getValue(), member, VariableElement.class))
                .map(constant -> Enum.valueOf(kind, constant.getSimpleName().toString()))
                .distinct()
                .toList();
    }

    /** Reads {@code @Input} or {@code @Output}. */
    Pin pin() {
        List<PixelType> types = constants("type", PixelType.class);
        List<Layout> layouts = constants("layout", Layout.class);
        if (types.size() > 1 || layouts.size() > 1) {
            throw reject(
                    Tag.FILTER_PIN,
                    "A pin fixes one type and one layout. Name at most one of each, and list the variants in @Filter.");
        }
        return new Pin(types.isEmpty() ? null : types.get(0), layouts.isEmpty() ? null : layouts.get(0));
    }

    private <T> T checked(Object value, String member, Class<T> kind) {
        if (!kind.isInstance(value)) {
            throw reject(Tag.UNRESOLVED, "Cannot find the value of " + member + ". Check its spelling and its import.");
        }
        return kind.cast(value);
    }
}
