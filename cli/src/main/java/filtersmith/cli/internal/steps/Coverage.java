package filtersmith.cli.internal.steps;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Pin;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The variants that a filter takes as its first input. */
record Coverage(List<PixelType> types, List<Layout> layouts) {
    static Coverage of(FilterDefinition filter) {
        Pin pin = filter.inputs().get(0).pin();
        return new Coverage(
                pin.type() == null ? filter.types() : List.of(pin.type()),
                pin.layout() == null ? filter.layouts() : List.of(pin.layout()));
    }

    private boolean has(Variant input) {
        return types.contains(input.type()) && layouts.contains(input.layout());
    }

    /** Refuses a variant that is missing, with the step that would make it fit. */
    void check(String step, Variant input, int white) {
        if (!has(input)) {
            throw new Failure(step + " has no variant for " + input + ", only " + this + ". " + wayOut(input, white));
        }
    }

    private String wayOut(Variant input, int white) {
        if (!types.contains(input.type())) {
            PixelType widest = Collections.max(types, Comparator.comparingInt(PixelType::bytes));
            return "Put a step such as " + ConvertAdvice.between(input.type(), white, widest) + " before it.";
        }
        if (layouts.equals(List.of(Layout.C1))) {
            return "Put the step gray before it, or channel:index=N for one channel.";
        }
        if (input.layout() == Layout.AC4 && layouts.contains(Layout.C4)) {
            return "Give --alpha filter to use C4.";
        }
        if (input.layout() == Layout.C4 && layouts.contains(Layout.C3)) {
            return "Leave out --alpha filter to use C3.";
        }
        return "Gray and the planes of video are C1, RGB is C3, and RGBA is AC4, or C4 with --alpha filter.";
    }

    /** Returns a product such as {@code 8u 16u x C1 C3}. */
    @Override
    public String toString() {
        return types.stream().map(PixelType::label).collect(Collectors.joining(" ")) + " x "
                + layouts.stream().map(Layout::name).collect(Collectors.joining(" "));
    }
}
