package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.spi.FilterDefinition;
import java.util.ArrayList;
import java.util.List;

/** The filters of all the steps, for one variant of input. */
record Chain(List<ImageFilter> filters) {
    /** Refuses steps that do not fit the input or each other, before any of them runs. */
    static Chain of(List<Step> steps, Border border, Variant input) {
        List<ImageFilter> filters = new ArrayList<>();
        Variant current = input;
        for (Step step : steps) {
            ImageFilter filter = step.filterFor(current.type());
            FilterDefinition definition = step.definition(filter);
            if (definition.inputs().size() != 1) {
                throw new Failure(step.name() + " takes " + definition.inputs().size()
                        + " images, but a step gets one. Call it from Java.");
            }
            Coverage coverage = Coverage.of(definition);
            if (!coverage.has(current)) {
                throw new Failure(step.name() + " has no variant for " + current + ", only " + coverage + ". "
                        + coverage.wayOut(current));
            }
            filters.add(filter.withBorder(border));
            current = current.after(definition);
        }
        return new Chain(filters);
    }

    /** Runs the filters one after another, and frees each image as soon as it has been read. */
    Image run(Image input) {
        Image current = input;
        for (ImageFilter filter : filters) {
            try (Image previous = current) {
                current = filter.run(previous);
            }
        }
        return current;
    }
}
