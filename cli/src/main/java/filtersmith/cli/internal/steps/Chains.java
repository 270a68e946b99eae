package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Joins the filters of all the steps, for one variant of input. */
final class Chains {
    private Chains() {}
    /**
     * Refuses steps that do not fit the input or each other, with the step that would make them fit.
     *
     * @param ownWhite the input's white level, if that is not its type's
     */
    static ImageFilter of(List<Step> steps, Optional<Border> border, Variant input, OptionalInt ownWhite) {
        boolean rescaled = false;
        List<ImageFilter> filters = new ArrayList<>();
        Variant current = input;
        for (Step step : steps) {
            PixelType type = current.type();
            int white = rescaled || type != input.type() ? type.opaque() : ownWhite.orElse(type.opaque());
            rescaled |= step.setsRange();
            ImageFilter filter = step.filterFor(type, white);
            StepSignature signature = step.signature(filter);
            signature.coverage().check(step.name(), current, white);
            current = signature.result().apply(current);
            ImageFilter whole = step.around(filter, current.type());
            filters.add(border.map(whole::withBorder).orElse(whole));
        }
        return filters.stream().reduce(ImageFilter::then).orElseThrow();
    }
}
