package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.model.SizingModel;
import filtersmith.processor.internal.model.SizingModel.HostMethod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Reads the methods with {@code @OutputSize}, {@code @Reads} and {@code @ToInput}, and matches their parameters. */
final class SizingParser {
    private static final String SIZE = "filtersmith.Size";
    private static final String REGION = "filtersmith.Region";

    private final Source source;
    private final List<Parameter.Image> images = new ArrayList<>();

    /** By name, what a host method may ask for. */
    private final Map<String, Offer> offers = new LinkedHashMap<>();

    private record Offer(String type, int index) {}

    /** Takes the class's first kernel, whose parameters' names count. */
    SizingParser(Source source, KernelParser.Parsed kernel) {
        this.source = source;
        for (int i = 0; i < kernel.parameters().size(); i++) {
            Parameter parameter = kernel.parameters().get(i);
            VariableElement element = kernel.method().getParameters().get(i);
            if (parameter instanceof Parameter.Image image) {
                images.add(image);
                offers.put(nameOf(element), new Offer(SIZE, offers.size()));
            } else if (parameter instanceof Parameter.Value) {
                offers.put(nameOf(element), new Offer(typeOf(element), offers.size()));
            }
        }
    }

    /** Takes the methods that have each annotation. */
    Optional<SizingModel> parse(
            List<ExecutableElement> sizes, List<ExecutableElement> reads, List<ExecutableElement> maps) {
        Optional<HostMethod> size = sole(sizes, "@OutputSize", SIZE);
        Optional<HostMethod> toInput = sole(maps, "@ToInput", "filtersmith.Affine");
        Map<Integer, HostMethod> footprints = new TreeMap<>();
        for (ExecutableElement method : reads) {
            HostMethod read = hostMethod(method, "@Reads", REGION);
            Problems.attempt(() -> samplerOf(method))
                    .filter(input -> footprints.put(input, read) != null)
                    .ifPresent(input -> problem(
                            method,
                            "An earlier @Reads method describes "
                                    + images.get(input).input().name() + ". Keep one for each sampler."));
        }
        if (sizes.isEmpty()) {
            reads.forEach(method -> needsSize(method, "@Reads"));
            maps.forEach(method -> needsSize(method, "@ToInput"));
        }
        return size.map(method -> new SizingModel(method, toInput, footprints));
    }

    private void needsSize(ExecutableElement method, String annotation) {
        problem(
                method,
                annotation + " counts from the corners of two pictures, which only a filter that states its size has."
                        + " Add an @OutputSize method, even if it returns the input's size.");
    }

    private Optional<HostMethod> sole(List<ExecutableElement> methods, String annotation, String result) {
        methods.stream()
                .skip(1)
                .forEach(method -> problem(method, "A filter has one " + annotation + " method. Remove the others."));
        return methods.stream().findFirst().map(method -> hostMethod(method, annotation, result));
    }

    private int samplerOf(ExecutableElement method) {
        Annotation reads = Annotation.find(source, method, "Reads").orElseThrow();
        String name = reads.get("value", String.class);
        List<Parameter.Image> samplers =
                images.stream().filter(image -> image.input().isSampler()).toList();
        List<Parameter.Image> meant = samplers.stream()
                .filter(image -> name.isEmpty() || image.input().name().equals(name))
                .toList();
        if (meant.size() != 1) {
            throw reads.reject(
                    Tag.FILTER_SIZE,
                    samplers.isEmpty()
                            ? "@Reads describes a sampler, but the kernel has only windows, whose reach is known."
                                    + " Remove it."
                            : "@Reads describes one of the kernel's samplers. Write "
                                    + samplers.stream()
                                            .map(image ->
                                                    "@Reads(\"" + image.input().name() + "\")")
                                            .collect(Collectors.joining(" or "))
                                    + ".");
        }
        return meant.get(0).input().index();
    }

    private HostMethod hostMethod(ExecutableElement method, String annotation, String result) {
        String name = nameOf(method);
        if (!method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            problem(
                    method,
                    "The generated class calls " + name + " without an object. Make it static and not private.");
        }
        if (method.getReturnType().getKind() == TypeKind.ERROR) {
            unresolved(method, method.getReturnType().toString());
        } else if (!Overloads.nameOf(method.getReturnType()).equals(result)) {
            problem(
                    method,
                    name + " has " + annotation + ", so it cannot return " + method.getReturnType() + ". Return a "
                            + result + ".");
        }
        if (!method.getThrownTypes().isEmpty()) {
            problem(
                    method,
                    "A filter's methods declare no exceptions. Remove the throws clause, and throw an"
                            + " IllegalArgumentException.");
        }
        List<Optional<Integer>> arguments = new ArrayList<>();
        boolean needsPart = result.equals(REGION);
        for (VariableElement element : method.getParameters()) {
            Offer offer = offerFor(element);
            if (element.asType().getKind() == TypeKind.ERROR) {
                unresolved(element, element.asType().toString());
            } else if (offer != null && offer.type.equals(typeOf(element))) {
                arguments.add(Optional.of(offer.index));
            } else if (needsPart && typeOf(element).equals(REGION)) {
                arguments.add(Optional.empty());
                needsPart = false;
            } else {
                problem(
                        element,
                        "A method with " + annotation + " takes the kernel's inputs, as sizes, and its values, by name,"
                                + " but " + shortName(typeOf(element)) + " " + nameOf(element)
                                + " is none of them. Choose among " + choices() + ".");
            }
        }
        if (needsPart) {
            problem(method, "A method with @Reads answers for one part of the output. Add a Region parameter for it.");
        }
        return new HostMethod(name, arguments);
    }

    /** The only size that there is needs no name. */
    private @Nullable Offer offerFor(VariableElement element) {
        List<Offer> sizes = offers.values().stream()
                .filter(offer -> offer.type.equals(SIZE))
                .toList();
        return offers.getOrDefault(nameOf(element), sizes.size() == 1 ? sizes.get(0) : null);
    }

    private String choices() {
        return offers.entrySet().stream()
                .map(offer -> shortName(offer.getValue().type) + " " + offer.getKey())
                .collect(Collectors.joining(", "));
    }

    private static String shortName(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    private static String nameOf(Element element) {
        return element.getSimpleName().toString();
    }

    private static String typeOf(VariableElement element) {
        return Overloads.nameOf(element.asType());
    }

    private void unresolved(Element place, String type) {
        source.problems()
                .add(
                        Tag.UNRESOLVED,
                        source.place(place),
                        "Cannot find " + type + ". Check its spelling, or import it.");
    }

    private void problem(Element place, String message) {
        source.problems().add(Tag.FILTER_SIZE, source.place(place), message);
    }
}
