package filtersmith.spi;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.io.InputStream;
import java.util.List;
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
        List<KernelDefinition> kernels) {}
