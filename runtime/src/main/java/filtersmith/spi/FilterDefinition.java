package filtersmith.spi;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the processor learnt about a filter class.
 *
 * @param name the simple name of the author's class
 * @param cudaSource opens the generated functors; a supplier, because only the filter's own module may read them
 * @param inputs the windows and samplers, in parameter order
 * @param values the names of the primitives and arrays, in parameter order, then of the tables used as weights
 */
public record FilterDefinition(
        String name,
        Supplier<InputStream> cudaSource,
        List<PixelType> types,
        List<Layout> layouts,
        List<InputDefinition> inputs,
        Pin output,
        List<String> values,
        List<KernelDefinition> kernels) {
    /** Returns the kernel of a variant, which is the first that lists it. */
    public Optional<KernelDefinition> kernelFor(PixelType type, Layout layout) {
        for (KernelDefinition kernel : kernels) {
            if (kernel.types().contains(type) && kernel.layouts().contains(layout)) {
                return Optional.of(kernel);
            }
        }
        return Optional.empty();
    }

    /** Returns whether some variant computes the alpha of an AC4 output. */
    public boolean writesAlpha() {
        return kernels.stream()
                .anyMatch(kernel -> kernel.channels() == 4
                        && kernel.layouts().stream().anyMatch(layout -> output.layoutIn(layout) == Layout.AC4));
    }
}
