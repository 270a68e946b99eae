package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out one half of a filter's variant, the pixel type or the layout, from the images and the author's pins. */
record VariantPart<T>(
        String noun,
        Function<FilterDefinition, List<T>> declared,
        Function<Pin, @Nullable T> pinned,
        Function<Shape, T> actual,
        Function<T, String> label) {
    static final VariantPart<PixelType> TYPE =
            new VariantPart<>("pixel type", FilterDefinition::types, Pin::type, Shape::type, PixelType::label);
    static final VariantPart<Layout> LAYOUT =
            new VariantPart<>("layout", FilterDefinition::layouts, Pin::layout, Shape::layout, Layout::name);

    /** Returns the value that the images without a pin share. The output is null if it is still to be allocated. */
    T resolve(FilterDefinition definition, List<Node> inputs, @Nullable Shape output) {
        T shared = null;
        for (int i = 0; i < inputs.size(); i++) {
            InputDefinition input = definition.inputs().get(i);
            shared = agree(
                    definition, shared, input.name(), input.pin(), inputs.get(i).shape());
        }
        if (output != null) {
            shared = agree(definition, shared, null, definition.output(), output);
        }
        if (shared != null) {
            return shared;
        }
        List<T> choices = declared.apply(definition);
        if (choices.size() > 1 && pinned.apply(definition.output()) == null) {
            throw new IllegalArgumentException(definition.name() + "'s inputs do not decide the " + noun
                    + " of its output, which may be " + list(choices)
                    + ". Allocate the output and pass it in, or choose one with only(...).");
        }
        return choices.get(0);
    }

    /** Returns the output's value in a variant. */
    T ofOutput(FilterDefinition definition, T variant) {
        T pin = pinned.apply(definition.output());
        return pin == null ? variant : pin;
    }

    void checkLine(List<@Nullable FilterDefinition> steps, List<T> all) {
        List<T> possible = all;
        String earlier = "";
        for (FilterDefinition step : steps) {
            if (step == null) {
                possible = all;
                continue;
            }
            T pin = pinned.apply(step.inputs().get(0).pin());
            List<T> accepted = pin == null ? declared.apply(step) : List.of(pin);
            List<T> passing = new ArrayList<>(possible);
            passing.retainAll(accepted);
            if (passing.isEmpty()) {
                throw new IllegalArgumentException(step.name() + " cannot follow " + earlier + ": it takes the " + noun
                        + " " + list(accepted) + ", but would get " + list(possible)
                        + ". Put a step between them that converts it.");
            }
            T output = pinned.apply(step.output());
            possible = output != null ? List.of(output) : pin == null ? passing : declared.apply(step);
            earlier = step.name();
        }
    }

    private @Nullable T agree(
            FilterDefinition definition, @Nullable T shared, @Nullable String name, Pin pin, Shape shape) {
        T value = actual.apply(shape);
        T fixed = pinned.apply(pin);
        if (fixed != null) {
            if (!fixed.equals(value)) {
                throw mismatch(definition, name, shape, label.apply(fixed));
            }
            return shared;
        }
        if (shared != null && !shared.equals(value)) {
            throw mismatch(definition, name, shape, label.apply(shared) + ", like the input before it");
        }
        if (!declared.apply(definition).contains(value)) {
            throw mismatch(definition, name, shape, list(declared.apply(definition)) + ", as its @Filter declares");
        }
        return value;
    }

    private IllegalArgumentException mismatch(
            FilterDefinition definition, @Nullable String name, Shape shape, String wanted) {
        return new IllegalArgumentException(definition.name() + " has no variant for " + shape.variant() + " as "
                + (name == null ? "its output" : "'" + name + "'") + ". The " + noun + " must be " + wanted + ".");
    }

    private String list(List<T> values) {
        return values.stream().map(label).collect(Collectors.joining(" or "));
    }
}
