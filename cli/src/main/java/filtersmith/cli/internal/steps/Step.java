package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.internal.Access;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.GeneratedFilter;
import filtersmith.spi.Pin;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A filter with its arguments, and the name that the user knows it by. */
public record Step(String name, ImageFilter filter, FilterDefinition definition) {
    public static Step of(StepKind kind, StepText text) {
        ImageFilter filter = kind.create(text.arguments());
        FilterDefinition definition = filter instanceof GeneratedFilter generated
                ? Access.binding(generated).definition()
                : kind.definition();
        return new Step(kind.name(), filter, definition);
    }

    public Step withBorder(Border border) {
        if (definition.inputs().size() != 1) {
            throw new Failure(
                    "It takes " + definition.inputs().size() + " images, but a step gets one. Call it from Java.");
        }
        return new Step(name, filter.withBorder(border), definition);
    }

    /** Returns the variants that a filter takes as its first input, as in {@code 8u 16u x C1 C3}. */
    public static String variants(FilterDefinition definition) {
        return types(definition).stream().map(PixelType::label).collect(Collectors.joining(" ")) + " x "
                + layouts(definition).stream().map(Layout::name).collect(Collectors.joining(" "));
    }

    private static List<PixelType> types(FilterDefinition definition) {
        Pin pin = definition.inputs().get(0).pin();
        return pin.type() == null ? definition.types() : List.of(pin.type());
    }

    private static List<Layout> layouts(FilterDefinition definition) {
        Pin pin = definition.inputs().get(0).pin();
        return pin.layout() == null ? definition.layouts() : List.of(pin.layout());
    }

    Image run(Image input) {
        if (!types(definition).contains(input.type()) || !layouts(definition).contains(input.layout())) {
            throw new Failure(name + " has no variant for " + input.type().label() + " " + input.layout() + ", only "
                    + variants(definition) + ". " + wayOut(input));
        }
        return filter.run(input);
    }

    private String wayOut(Image input) {
        List<Layout> layouts = layouts(definition);
        if (!types(definition).contains(input.type())) {
            PixelType widest = types(definition).stream()
                    .max(Comparator.comparingInt(PixelType::bytes))
                    .orElseThrow();
            return "Put a step such as " + Format.conversion(input.type(), widest) + " before it.";
        }
        if (input.layout() == Layout.AC4 && layouts.contains(Layout.C4)) {
            return "Give --alpha filter to use C4.";
        }
        if (input.layout().channels() == 4 && layouts.contains(Layout.C3)) {
            return "Give --alpha drop to use C3.";
        }
        return "Gray images and video are C1, RGB is C3, and RGBA is AC4, or C4 with --alpha filter.";
    }
}
