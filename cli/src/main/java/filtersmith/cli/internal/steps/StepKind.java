package filtersmith.cli.internal.steps;

import static java.util.Objects.requireNonNull;

import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.MeasuringFilter;
import filtersmith.MultiOutputFilter;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.PasteFilter;
import filtersmith.spi.FilterDefinition;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A built-in or a compiled file, before it has arguments: its name, and the factory methods that make its filters. */
public final class StepKind {

    /** The argument that picks one of a filter's several images. */
    private static final String OUTPUT = "output";

    private final String name;
    private final String description;

    /** The generated class, which a graph does not have. */
    private final @Nullable Class<?> filter;

    private final Supplier<StepSignature> signature;
    private final Factories factories;

    /** Makes a step of all the factories of a generated class. */
    StepKind(String name, String description, Class<?> filter) {
        this(
                name,
                description,
                filter,
                () -> StepSignature.of(definitionsIn(filter).get(0)),
                FactoryMethod.allOf(filter));
    }

    private StepKind(
            String name,
            String description,
            @Nullable Class<?> filter,
            Supplier<StepSignature> signature,
            List<FactoryMethod> factories) {
        this.name = name;
        this.description = description;
        this.filter = filter;
        this.signature = signature;
        this.factories = new Factories(name, factories);
    }

    /** Returns a step that is no single kernel. It gets its factories from {@link #madeBy}. */
    static StepKind ofGraph(String name, String description, StepSignature signature) {
        return new StepKind(name, description, null, () -> signature, List.of());
    }

    /** Returns this step with those factories of another class that have its name. Their parameters carry {@code @Named}. */
    StepKind madeBy(Class<?> owner) {
        return new StepKind(
                name,
                description,
                filter,
                signature,
                FactoryMethod.allOf(owner).stream()
                        .filter(each -> each.name().equalsIgnoreCase(name))
                        .toList());
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    /** Returns each way to write the step. */
    public List<String> usages() {
        return factories.usages();
    }

    public String variants() {
        return signature().coverage().toString();
    }

    StepSignature signature() {
        return signature.get();
    }

    /** Returns whether it may take pixels elsewhere. Pasting states a size, and leaves them where they are. */
    boolean moves() {
        return filter != PasteFilter.class && definitions().stream().anyMatch(kernel -> kernel.sizing() != null);
    }

    /** Returns whether it gives numbers, and no image. */
    public boolean measures() {
        return filter != null && MeasuringFilter.class.isAssignableFrom(filter);
    }

    /** Returns the definitions that the generated class holds, one for each output, which need no arguments. A graph has none. */
    public List<FilterDefinition> definitions() {
        return filter == null ? List.of() : definitionsIn(filter);
    }

    private static List<FilterDefinition> definitionsIn(Class<?> filter) {
        return !MultiOutputFilter.class.isAssignableFrom(filter)
                ? List.of(definitionIn(filter))
                : Arrays.stream(filter.getDeclaredClasses())
                        .filter(GeneratedFilter.class::isAssignableFrom)
                        .map(StepKind::definitionIn)
                        .sorted(Comparator.comparing(FilterDefinition::name))
                        .toList();
    }

    private static FilterDefinition definitionIn(Class<?> generated) {
        Field field = Arrays.stream(generated.getDeclaredFields())
                .filter(each -> Modifier.isStatic(each.getModifiers()) && each.getType() == FilterDefinition.class)
                .findFirst()
                .orElseThrow(() -> new Failure(generated.getName() + " was not generated from a @Filter class."));
        field.setAccessible(true);
        return Failure.about(generated.getName(), () -> (FilterDefinition) requireNonNull(field.get(null)));
    }

    /** Takes out an argument that any step may have, unless this one has a parameter of that name. */
    Optional<String> takeShared(String key, Map<String, String> arguments) {
        return factories.takeShared(key, arguments);
    }

    ByPixelType create(Map<String, String> given) {
        if (measures()) {
            throw Failure.usage("It gives numbers and no image. Make it the last step of 'filtersmith measure'.");
        }
        Object made = make(given);
        return made instanceof ImageFilter plain ? input -> plain : (ByPixelType) made;
    }

    /** Returns the filter of a step that {@link #measures}. */
    public MeasuringFilter<?> createMeasuring(StepText text) {
        return (MeasuringFilter<?>) make(text.arguments());
    }

    private Object make(Map<String, String> given) {
        if (factories.all().isEmpty()) {
            throw new Failure("No factory can be called from here. Add a @Factory method that takes only"
                    + " primitives, enums, text, arrays of those, and masks.");
        }
        Map<String, String> arguments = new LinkedHashMap<>(given);
        String output =
                filter != null && MultiOutputFilter.class.isAssignableFrom(filter) ? chosenOutput(arguments) : null;
        return factories.call(arguments, output);
    }

    /** Takes the choice out of the arguments. */
    private String chosenOutput(Map<String, String> arguments) {
        List<String> names = definitions().stream()
                .map(definition -> definition.name().replaceFirst(".*[.]", ""))
                .toList();
        String wanted = arguments.remove(OUTPUT);
        if (wanted == null) {
            throw Failure.usage("It gives several images, but a step gives one. Choose with " + OUTPUT + "="
                    + String.join("|", names) + ".");
        }
        if (!names.contains(wanted)) {
            throw Choices.refusal(wanted, names);
        }
        return wanted;
    }
}
