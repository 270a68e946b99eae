package filtersmith.spi;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the processor learnt about a filter class.
 *
 * @param name the simple name of the author's class; for one of several outputs, a dot and its own name follow
 * @param cudaSource opens the generated functors; a supplier, because only the filter's own module may read them
 * @param inputs the windows and samplers, in parameter order
 * @param values the names of the primitives and arrays, in parameter order, then of the tables used as weights
 * @param sizing null unless the filter has {@code @OutputSize}
 */
public record FilterDefinition(
        String name,
        Supplier<InputStream> cudaSource,
        List<PixelType> types,
        List<Layout> layouts,
        List<InputDefinition> inputs,
        Pin output,
        List<String> values,
        List<KernelDefinition> kernels,
        @Nullable Sizing sizing) {
    /** Returns the kernel of a variant, which is the first that lists it. */
    public Optional<KernelDefinition> kernelFor(PixelType type, Layout layout) {
        for (KernelDefinition kernel : kernels) {
            if (kernel.types().contains(type) && kernel.layouts().contains(layout)) {
                return Optional.of(kernel);
            }
        }
        return Optional.empty();
    }

    /** Returns whether it feeds accumulators. Its output is then only the grid of pixels for which it runs. */
    public boolean measures() {
        return !kernels.get(0).accumulators().isEmpty();
    }

    /** Returns whether it is one of several outputs, whose code lacks what only the others need, faults included. */
    public boolean isOneOfSeveral() {
        return name.contains(".");
    }

    /** Returns whether some variant computes the alpha of an AC4 output. */
    public boolean writesAlpha() {
        return kernels.stream()
                .anyMatch(kernel -> kernel.layouts().stream()
                        .anyMatch(layout ->
                                output.layoutIn(layout) == Layout.AC4 && computedChannels(kernel, layout) == 4));
    }

    /** Returns how many of the output's channels a kernel computes in the variants of a layout. */
    public int computedChannels(KernelDefinition kernel, Layout layout) {
        Layout result = output.layoutIn(layout);
        boolean runsOnAlpha = sizing != null
                && !measures()
                && kernel.channels() == 1
                && Sizing.runsOnAlpha(inputs.get(0).pin().layoutIn(layout), result);
        return runsOnAlpha ? 4 : Math.max(kernel.channels(), result.filteredChannels());
    }
}
