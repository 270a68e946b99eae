package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.ir.Slices;
import filtersmith.processor.internal.ir.Type;
import filtersmith.spi.Pin;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/** Reads a result whose components have {@code @Output}, and derives a kernel for each. */
record SeveralOutputs(Source source) {
    /** The methods without parameters that the generated class or its record has. */
    private static final Set<String> TAKEN = Set.of("of", "create", "outputs", "parts", "close");

    /** One of the images, with its own pin. */
    record Declared(String name, Pin pin) {
        /** Returns its pin, with that of the class for what it leaves open. */
        Pin pinOver(Pin shared) {
            return new Pin(
                    pin.type() == null ? shared.type() : pin.type(),
                    pin.layout() == null ? shared.layout() : pin.layout());
        }
    }

    boolean areReturnedBy(ExecutableElement kernel) {
        return componentsOf(kernel).stream().anyMatch(each -> mark(each).isPresent());
    }

    /** Returns the outputs that all the kernels must have, or none if they give one image. */
    List<Declared> read(List<ExecutableElement> kernels, List<ExecutableElement> factories) {
        List<List<Declared>> all = Problems.each(kernels, kernel -> read(kernel, factories));
        for (int i = 1; i < all.size(); i++) {
            if (!all.get(i).equals(all.get(0))) {
                throw reject(
                        kernels.get(i),
                        "All kernels of a class give the same images, but this one's differ from the first one's."
                                + " Return a record with the same names and pins, in the same order.");
            }
        }
        return all.get(0);
    }

    private List<Declared> read(ExecutableElement kernel, List<ExecutableElement> factories) {
        if (!areReturnedBy(kernel)) {
            return List.of();
        }
        List<? extends RecordComponentElement> components = componentsOf(kernel);
        if (components.size() == 1) {
            throw reject(
                    kernel,
                    "A record of outputs is for several images, but this has one. Return the number, and put @Output on"
                            + " the class.");
        }
        return Problems.each(components, component -> {
            String name = component.getSimpleName().toString();
            Element place = placeOf(component).orElse(kernel);
            Annotation mark = mark(component)
                    .orElseThrow(() -> reject(
                            place,
                            "A record is either several images or one pixel, but " + name + " lacks @Output."
                                    + " Mark all components, or none."));
            if (TAKEN.contains(name)
                    || factories.stream().anyMatch(each -> each.getSimpleName().contentEquals(name))) {
                throw reject(
                        place,
                        "Each output gets a method of its name, but the generated class has a method " + name
                                + " already. Rename the component.");
            }
            return new Declared(name, new Annotation(source, place, mark.mirror()).pin());
        });
    }

    /** Returns a kernel that computes one of the outputs alone. */
    static KernelParser.Parsed select(KernelParser.Parsed kernel, int output) {
        Type type = Syntax.primitive(
                        componentsOf(kernel.method()).get(output).asType().getKind())
                .orElseThrow();
        return new KernelParser.Parsed(
                kernel.method(),
                kernel.parameters(),
                List.of(kernel.components().get(output)),
                Slices.of(kernel.program(), output, type),
                kernel.facts(),
                kernel.currentChannelReads());
    }

    private static List<? extends RecordComponentElement> componentsOf(ExecutableElement kernel) {
        return kernel.getReturnType() instanceof DeclaredType type && type.asElement() instanceof TypeElement record
                ? record.getRecordComponents()
                : List.of();
    }

    /** A component has no tree, but its field does, if the record is in this file. */
    private Optional<Element> placeOf(RecordComponentElement component) {
        return ElementFilter.fieldsIn(
                        Objects.requireNonNull(component.getEnclosingElement()).getEnclosedElements())
                .stream()
                .filter(field -> field.getSimpleName().equals(component.getSimpleName()))
                .filter(field -> source.declaration(field).isPresent())
                .map(Element.class::cast)
                .findFirst();
    }

    private Optional<Annotation> mark(RecordComponentElement component) {
        // Of a record in a class file, some compilers show only the accessor's copy.
        return Annotation.find(source, component, "Output")
                .or(() -> Optional.ofNullable(component.getAccessor())
                        .flatMap(accessor -> Annotation.find(source, accessor, "Output")));
    }

    private Rejected reject(Element place, String message) {
        return source.problems().reject(Tag.FILTER_OUTPUTS, source.place(place), message);
    }
}
