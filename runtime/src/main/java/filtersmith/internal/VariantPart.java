package filtersmith.internal;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.Pin;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out one half of a call's variant, the pixel type or the layout, from the images and the author's pins. */
public record VariantPart<T>(
        String noun,
        Function<FilterDefinition, List<T>> declared,
        Function<Pin, @Nullable T> pinned,
        Function<View, T> actual,
        Function<T, String> label) {

    public static final VariantPart<PixelType> TYPE =
            new VariantPart<>("pixel type", FilterDefinition::types, Pin::type, View::type, PixelType::label);
    public static final VariantPart<Layout> LAYOUT =
            new VariantPart<>("layout", FilterDefinition::layouts, Pin::layout, View::layout, Layout::name);

    /** Returns the value that the images without a pin share. The output is null if it is still to be allocated. */
    T resolve(FilterDefinition definition, List<View> inputs, @Nullable View output) {
        T shared = null;
        for (int i = 0; i < inputs.size(); i++) {
            InputDefinition input = definition.inputs().get(i);
            shared = agree(definition, shared, input.name(), input.pin(), inputs.get(i));
        }
        if (output != null) {
            shared = agree(definition, shared, null, definition.output(), output);
        }
        List<T> choices = declared.apply(definition);
        if (shared != null) {
            return shared;
        }
        if (choices.size() > 1 && pinned.apply(definition.output()) == null) {
            throw new IllegalArgumentException(definition.name() + "'s inputs do not decide the " + noun
                    + " of its output, which may be " + list(choices) + ". Allocate the output and pass it in.");
        }
        return choices.get(0);
    }

    /** Returns the values that the first input may have. */
    public List<T> ofFirstInput(FilterDefinition definition) {
        T pin = pinned.apply(definition.inputs().get(0).pin());
        return pin == null ? declared.apply(definition) : List.of(pin);
    }

    /** Returns the values that the output may have if the first input has one of these. */
    public List<T> ofOutputs(FilterDefinition definition, List<T> ofFirstInput) {
        T pin = pinned.apply(definition.output());
        if (pin != null) {
            return List.of(pin);
        }
        return pinned.apply(definition.inputs().get(0).pin()) == null ? ofFirstInput : declared.apply(definition);
    }

    /** Returns the output's value in a variant. */
    T ofOutput(FilterDefinition definition, T variant) {
        T pin = pinned.apply(definition.output());
        return pin == null ? variant : pin;
    }

    private @Nullable T agree(
            FilterDefinition definition, @Nullable T shared, @Nullable String name, Pin pin, View view) {
        T value = actual.apply(view);
        T fixed = pinned.apply(pin);
        if (fixed != null) {
            if (!fixed.equals(value)) {
                throw mismatch(definition, name, view, label.apply(fixed));
            }
            return shared;
        }
        if (shared != null && !shared.equals(value)) {
            throw mismatch(definition, name, view, label.apply(shared) + ", like the input before it");
        }
        if (!declared.apply(definition).contains(value)) {
            throw mismatch(definition, name, view, list(declared.apply(definition)) + ", as its @Filter declares");
        }
        return value;
    }

    private IllegalArgumentException mismatch(
            FilterDefinition definition, @Nullable String name, View view, String wanted) {
        return new IllegalArgumentException(definition.name() + " has no variant for "
                + Views.variant(view.type(), view.layout()) + " as " + (name == null ? "its output" : "'" + name + "'")
                + ". The " + noun + " must be " + wanted + ".");
    }

    public String list(List<T> values) {
        return values.stream().map(label).collect(Collectors.joining(" or "));
    }
}
