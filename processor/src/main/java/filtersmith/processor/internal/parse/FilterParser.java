package filtersmith.processor.internal.parse;

import com.sun.source.util.Trees;
import filtersmith.Layout;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.model.SizingModel;
import filtersmith.spi.Fact;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads and checks one {@code @Filter} class. */
public final class FilterParser {
    private final Source source;
    private final TypeElement type;
    private final Comments comments;

    public FilterParser(Trees trees, Elements elements, Libraries libraries, TypeElement type) {
        this.source = new Sources(trees, elements, libraries, type).own;
        this.type = type;
        this.comments = new Comments(new Resolver(source, type), FilterModel.generatedName(type));
    }

    public Problems problems() {
        return source.problems();
    }

    /** Returns a model for each of the filter's outputs, or nothing if there are {@link #problems}. */
    public Optional<List<FilterModel>> parse() {
        return Problems.attempt(this::read).filter(model -> problems().isEmpty());
    }

    private List<FilterModel> read() {
        checkAccess();
        List<ExecutableElement> methods = methodsWith("Kernel");
        List<FilterModel.Factory> factories =
                methodsWith("Factory").stream().map(this::factory).toList();
        Optional<Pin> output = Problems.attempt(() -> output(methods));
        Annotation filter = Annotation.find(source, type, "Filter").orElseThrow();
        Optional<List<Layout>> layouts = Problems.attempt(() -> layouts(filter));
        if (methods.isEmpty()) {
            throw problems()
                    .reject(
                            Tag.FILTER_CLASS,
                            source.place(type),
                            "A filter needs a method that computes a sample. Mark a static method with @Kernel.");
        }
        Optional<List<SeveralOutputs.Declared>> several =
                Problems.attempt(() -> new SeveralOutputs(source).read(methods, methodsWith("Factory")));
        List<KernelParser.Parsed> parsed = methods.stream()
                .flatMap(each -> Problems.attempt(new KernelParser(source, each)::parse).stream())
                .toList();
        List<Fact> facts = parsed.stream()
                .flatMap(kernel -> kernel.facts().keySet().stream())
                .distinct()
                .toList();
        List<KernelParser.Parsed> kernels =
                parsed.stream().map(kernel -> kernel.taking(facts)).toList();
        List<ExecutableElement> sizes = methodsWith("OutputSize");
        Optional<SizingModel> sizing = kernels.stream()
                .findFirst()
                .flatMap(kernel ->
                        new SizingParser(source, kernel).parse(sizes, methodsWith("Reads"), methodsWith("ToInput")));
        List<SeveralOutputs.Declared> components = several.orElseThrow(Rejected::new);
        List<FilterModel> models = new ArrayList<>();
        for (int i = 0; i < Math.max(1, components.size()); i++) {
            Optional<SeveralOutputs.Declared> component =
                    components.stream().skip(i).findFirst();
            List<KernelParser.Parsed> own = components.isEmpty() ? kernels : select(kernels, i);
            Optional<Pin> pin = output.map(shared ->
                            component.map(each -> each.pinOver(shared)).orElse(shared))
                    .map(declared -> own.stream()
                            .findFirst()
                            .filter(kernel -> kernel.program().measures())
                            .map(kernel -> grid(kernel, declared))
                            .orElse(declared));
            KernelOverloads overloads = new KernelOverloads(source, own, !sizes.isEmpty());
            if (kernels.size() < methods.size()) {
                throw new Rejected();
            }
            DeclaredVariants variants =
                    DeclaredVariants.of(filter, layouts.orElse(List.of(Layout.AC4)), overloads, pin.orElse(Pin.NONE));
            List<Element> means = new ArrayList<>(methodsWith("Mean"));
            Annotation.find(source, type, "Mean").ifPresent(mean -> means.add(type));
            FilterModel model = new FilterModel(
                    type,
                    source.elements().getPackageOf(type).getQualifiedName().toString(),
                    source.fileName(),
                    source.all().uses(),
                    comments.of(type),
                    comments.of(methods.get(0)),
                    variants.types(),
                    layouts.map(given -> variants.layouts()).orElseThrow(Rejected::new),
                    pin.orElseThrow(Rejected::new),
                    component.map(SeveralOutputs.Declared::name),
                    overloads.assign(variants.types(), variants.layouts(), pin.get()),
                    facts,
                    factories,
                    means.stream().findFirst(),
                    sizing);
            new MeanCheck(source, model).check(means);
            models.add(model);
        }
        return models;
    }

    /** A program is whole only if the class has no problems. */
    private List<KernelParser.Parsed> select(List<KernelParser.Parsed> kernels, int output) {
        if (!problems().isEmpty()) {
            throw new Rejected();
        }
        return kernels.stream()
                .map(kernel -> SeveralOutputs.select(kernel, output))
                .toList();
    }

    private void checkAccess() {
        for (Element scope = type; scope instanceof TypeElement; scope = scope.getEnclosingElement()) {
            if (scope.getModifiers().contains(Modifier.PRIVATE)) {
                problems()
                        .add(
                                Tag.FILTER_CLASS,
                                source.place(type),
                                "The generated class must be able to call this one. Remove private from "
                                        + scope.getSimpleName() + ".");
            }
        }
    }

    private List<ExecutableElement> methodsWith(String annotation) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> Annotation.find(source, method, annotation).isPresent())
                .toList();
    }

    private static List<Layout> layouts(Annotation filter) {
        List<Layout> layouts = filter.constants("layouts", Layout.class);
        if (layouts.isEmpty()) {
            throw filter.reject(
                    Tag.FILTER_COVERAGE, "With no layouts, no image fits. Name some, or leave layouts out for all.");
        }
        return layouts;
    }

    private Pin output(List<ExecutableElement> kernels) {
        Optional<Pin> shared = Annotation.find(source, type, "Output").map(Annotation::pin);
        List<Pin> pins = Problems.each(
                kernels,
                kernel -> Annotation.find(source, kernel, "Output")
                        .map(Annotation::pin)
                        .orElse(shared.orElse(Pin.NONE)));
        Pin output = shared.or(() -> pins.stream().findFirst()).orElse(Pin.NONE);
        for (int i = 0; i < pins.size(); i++) {
            if (!pins.get(i).equals(output)) {
                problems()
                        .add(
                                Tag.FILTER_PIN,
                                source.place(kernels.get(i)),
                                "All kernels of a class share one @Output, but this one's differs. Put a single @Output"
                                        + " on the class.");
            }
        }
        return output;
    }

    /** Returns the pin of what a measuring kernel runs over. No destination can tell what its inputs leave open. */
    private Pin grid(KernelParser.Parsed kernel, Pin declared) {
        if (declared.type() != null) {
            problems()
                    .add(
                            Tag.FILTER_PIN,
                            source.place(kernel.method()),
                            "A kernel with accumulators stores no pixels, so they have no type. Remove type from"
                                    + " @Output; its layout says for how many channels the kernel runs.");
        }
        List<Pin> inputs = kernel.parameters().stream()
                .filter(Parameter.Image.class::isInstance)
                .map(each -> ((Parameter.Image) each).pin())
                .toList();
        boolean takesFirstLayout = declared.layout() == null && inputs.stream().allMatch(pin -> pin.layout() != null);
        return new Pin(
                inputs.stream().allMatch(pin -> pin.type() != null)
                        ? inputs.get(0).type()
                        : null,
                takesFirstLayout ? inputs.get(0).layout() : declared.layout());
    }

    private FilterModel.Factory factory(ExecutableElement method) {
        String generated = FilterModel.generatedName(type);
        String name = method.getSimpleName().toString();
        if (!method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            factoryProblem(
                    method, generated + " calls " + name + " without an object. Make it static and not private.");
        }
        if (!("." + Overloads.nameOf(method.getReturnType())).endsWith("." + generated)) {
            factoryProblem(
                    method,
                    "A factory makes the filter. Return " + generated + ", from " + generated + ".create(...).");
        }
        if (isTaken(name, method.getParameters().size())) {
            factoryProblem(method, generated + " has a method " + name + " of its own. Use another name, such as of.");
        }
        return new FilterModel.Factory(method, comments.of(method));
    }

    /** Returns whether the generated class declares or inherits a method that a call could confuse with this. */
    private boolean isTaken(String name, int parameters) {
        Resolver resolver = new Resolver(source, type);
        boolean measures = methodsWith("Kernel").stream().anyMatch(AccumulatorParser::areTakenBy);
        return Set.of("create", "apply").contains(name)
                || resolver.type(measures ? "filtersmith.MeasuringFilter" : "filtersmith.GeneratedFilter").stream()
                        .flatMap(base -> resolver.members(base, name, ExecutableElement.class).stream())
                        .anyMatch(inherited -> !inherited.getModifiers().contains(Modifier.PRIVATE)
                                && inherited.getParameters().size() == parameters);
    }

    private void factoryProblem(ExecutableElement method, String message) {
        problems().add(Tag.FILTER_FACTORY, source.place(method), message);
    }
}
