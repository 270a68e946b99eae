package filtersmith.spi;

import filtersmith.PixelType;
import java.util.List;
import java.util.function.Supplier;

/**
 * One {@code @Kernel} method, in its three forms.
 *
 * @param types the variants' pixel types that take this kernel
 * @param samples for each input, the type of its window or sampler
 * @param reductions the distinct reductions that the body asks for; back ends compute them ahead of the body
 * @param entry the name of the CUDA function
 * @param rowLoop makes a loop for one thread to use
 */
public record KernelDefinition(
        List<PixelType> types,
        List<NumberKind> samples,
        NumberKind result,
        List<Reduction> reductions,
        KernelTraits traits,
        String entry,
        Supplier<RowLoop> rowLoop,
        KernelMethod method) {}
