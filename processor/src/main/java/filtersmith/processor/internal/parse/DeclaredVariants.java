package filtersmith.processor.internal.parse;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.Pin;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;

/** The pixel types and layouts of a filter. Every pair of them has a kernel. */
record DeclaredVariants(List<PixelType> types, List<Layout> layouts) {
    /** Reads {@code @Filter}, where a list that is left out stands for what the kernels cover. */
    static DeclaredVariants of(Annotation filter, List<Layout> layouts, KernelOverloads kernels, Pin output) {
        BiPredicate<PixelType, Layout> isCovered = (type, layout) ->
                kernels.kernelFor(type, output.layoutIn(layout)).isPresent();
        List<PixelType> declared = filter.constants("types", PixelType.class);
        Problems.each(declared, type -> requireHeld(type, kernels, filter));
        List<PixelType> types = declared.isEmpty()
                ? Arrays.stream(PixelType.values())
                        .filter(type -> layouts.stream().anyMatch(layout -> isCovered.test(type, layout)))
                        .toList()
                : declared;
        List<Layout> covered = layouts.stream()
                .filter(layout -> types.stream().anyMatch(type -> isCovered.test(type, layout)))
                .toList();
        DeclaredVariants variants =
                new DeclaredVariants(types, filter.gives("layouts") || covered.isEmpty() ? layouts : covered);
        for (PixelType type : types.isEmpty() ? List.of(PixelType.U8) : types) {
            for (Layout layout : variants.layouts) {
                if (!isCovered.test(type, layout)) {
                    throw filter.reject(
                            Tag.FILTER_COVERAGE,
                            "No kernel gives " + type.label() + output.layoutIn(layout) + ": a record of three numbers"
                                    + " serves C3 and AC4, one of four C4 and AC4, and a single number any layout. Add"
                                    + " such a @Kernel, or list the types and layouts that the kernels cover.");
                }
            }
        }
        return variants;
    }

    private static PixelType requireHeld(PixelType type, KernelOverloads kernels, Annotation filter) {
        if (!kernels.holds(type)) {
            throw filter.reject(
                    Tag.FILTER_COVERAGE,
                    "No kernel holds " + type + " exactly. Add a @Kernel whose inputs are "
                            + (type == PixelType.F32 ? "FloatWindow or DoubleWindow" : "DoubleWindow")
                            + ", or remove " + type + " from types.");
        }
        return type;
    }
}
