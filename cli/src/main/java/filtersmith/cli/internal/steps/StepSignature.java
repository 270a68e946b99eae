package filtersmith.cli.internal.steps;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a step takes and gives.
 *
 * @param inputs the names of its images
 */
record StepSignature(List<String> inputs, Coverage coverage, UnaryOperator<Variant> result) {
    static StepSignature of(FilterDefinition kernel) {
        return new StepSignature(
                kernel.inputs().stream().map(InputDefinition::name).toList(),
                Coverage.of(kernel),
                input -> input.after(kernel));
    }

    /** Returns that of a graph of one image, of any pixel type. */
    static StepSignature of(List<Layout> layouts, UnaryOperator<Variant> result) {
        return new StepSignature(List.of("in"), new Coverage(List.of(PixelType.values()), layouts), result);
    }
}
