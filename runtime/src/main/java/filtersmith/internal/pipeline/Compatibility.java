package filtersmith.internal.pipeline;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Binding;
import filtersmith.internal.VariantPart;
import filtersmith.spi.FilterDefinition;
import java.util.List;

/** Finds, with no image at hand, the steps that cannot follow each other. */
final class Compatibility {
    private Compatibility() {}

    static void check(List<Step> steps) {
        for (Step step : steps.subList(1, steps.size())) {
            Binding binding = step.binding();
            if (binding != null && binding.definition().inputs().size() != 1) {
                throw new IllegalArgumentException(step.name() + " takes "
                        + binding.definition().inputs().size()
                        + " images, but a step gets only the result of the one before. Start a chain with it.");
            }
        }
        check(steps, VariantPart.TYPE, List.of(PixelType.values()));
        check(steps, VariantPart.LAYOUT, List.of(Layout.values()));
    }

    private static <T> void check(List<Step> steps, VariantPart<T> part, List<T> all) {
        List<T> possible = all;
        for (int i = 0; i < steps.size(); i++) {
            Binding binding = steps.get(i).binding();
            if (binding == null) {
                possible = steps.get(i).isKnown() ? possible : all;
                continue;
            }
            FilterDefinition definition = binding.definition();
            List<T> accepted = part.ofFirstInput(definition);
            List<T> passing = possible.stream().filter(accepted::contains).toList();
            if (passing.isEmpty()) {
                throw new IllegalArgumentException(
                        definition.name() + " cannot follow " + steps.get(i - 1).name()
                                + ": it takes the " + part.noun() + " " + part.list(accepted) + ", but would get "
                                + part.list(possible) + ". Put a step between them that converts it.");
            }
            possible = part.ofOutputs(definition, passing);
        }
    }
}
