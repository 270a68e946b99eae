package filtersmith.spi;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.List;
import java.util.function.Supplier;

/**
 * One {@code @Kernel} method, in its three forms.
 *
 * @param types the pixel types of the variants that take this kernel
 * @param layouts their layouts; {@link FilterDefinition#kernelFor} chooses where two kernels list a variant
 * @param samples for each input, the type of its window or sampler
 * @param result the type of each number that it returns
 * @param channels how many those are: 1 for a kernel that runs for each channel, or 3 or 4 for a whole pixel
 * @param reductions the distinct reductions that the body asks for; back ends compute them ahead of the body
 * @param entry the name of the CUDA function
 * @param rowLoop makes a loop for one thread to use
 * @param accumulators in parameter order; a kernel that has any gives no image
 */
public record KernelDefinition(
        List<PixelType> types,
        List<Layout> layouts,
        List<NumberKind> samples,
        NumberKind result,
        int channels,
        List<Reduction> reductions,
        KernelTraits traits,
        String entry,
        Supplier<RowLoop> rowLoop,
        KernelMethod method,
        List<AccumulatorDefinition> accumulators) {
    /** Describes a kernel that gives an image. */
    public KernelDefinition(
            List<PixelType> types,
            List<Layout> layouts,
            List<NumberKind> samples,
            NumberKind result,
            int channels,
            List<Reduction> reductions,
            KernelTraits traits,
            String entry,
            Supplier<RowLoop> rowLoop,
            KernelMethod method) {
        this(types, layouts, samples, result, channels, reductions, traits, entry, rowLoop, method, List.of());
    }
}
