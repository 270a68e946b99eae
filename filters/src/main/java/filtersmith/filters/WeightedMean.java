package filtersmith.filters;

import static filtersmith.filters.MissingImages.either;
import static filtersmith.filters.MissingImages.unmarked;
import static filtersmith.filters.MissingImages.withFirst;
import static filtersmith.filters.TypeChanges.as;
import static filtersmith.filters.TypeChanges.converted;

import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.filters.internal.AlphaWeightFilter;
import filtersmith.filters.internal.FillMarkedFilter;
import filtersmith.filters.internal.MarkUpToFilter;
import filtersmith.filters.internal.MarkValueFilter;
import filtersmith.filters.internal.WeighSampleFilter;
import filtersmith.filters.internal.WeightedQuotientFilter;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.NumberKind;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** A mean that weights colours by alpha, and leaves no-data out. */
record WeightedMean(Absences known, MissingBorders borders, MarkSpread spread) {
    /** A sample of a picture that has moved holds data if half its weight does, give or take rounding. */
    private static final double HALF = 0.499;

    static boolean takes(GeneratedFilter step) {
        return step.isMean() || GeometrySteps.interpolates(step);
    }

    /** Runs the step on the weighted samples, on the weights, and on what the weights lack. */
    Image of(GeneratedFilter step, List<Image> inputs, Image plain) {
        Image input = inputs.get(0);
        PixelType wide = workingType(step, input);
        Image alpha = known.alphas().get(input);
        Image missing = known.marks().get(input);
        Image marked = missing == null ? unmarked(input) : missing;
        int full = alpha == null ? 1 : alpha.type().opaque();
        Image weight = alpha == null
                ? converted(marked, wide, -1, 1)
                : AlphaWeightFilter.of(full, known.bands(input)).run(List.of(marked, as(wide, alpha)));
        IntToDoubleFunction outside = channel -> {
            if (borders.isMissingOutside(step, input, channel)) {
                return 0;
            }
            boolean isWeighted = alpha != null && channel < known.bands(input);
            return isWeighted ? borders.alphaOutside(step, input, full) : full;
        };
        Image weighted = WeighSampleFilter.of().run(List.of(as(wide, input), weight));
        Image sum = MissingBorders.withConstants(
                        step,
                        channel -> {
                            double counts = outside.applyAsDouble(channel);
                            return counts == 0 ? 0 : counts * step.border().sample(channel, input.type());
                        },
                        input)
                .run(withFirst(inputs, weighted));
        Image total = MissingBorders.withConstants(step, outside, input).run(withFirst(inputs, weight));
        Image shortfall = MissingBorders.withConstants(step, channel -> full - outside.applyAsDouble(channel), input)
                .run(withFirst(inputs, converted(weight, wide, -1, full)));
        // Interpolation may read a hole with a weight of 0, or with weights that cancel.
        Image whole = missing != null && step.statesSize()
                ? step.run(withFirst(
                        inputs, FillMarkedFilter.of(0, 0, known.bands(input)).run(List.of(input, missing))))
                : plain;
        Image result = as(
                input.type(),
                WeightedQuotientFilter.of(input.type().isInteger())
                        .run(List.of(as(wide, whole), sum, total, shortfall)));
        if (missing != null && step.statesSize()) {
            Image share = alpha == null
                    ? total
                    : MissingBorders.withConstants(
                                    step, channel -> borders.isMissingOutside(step, input, channel) ? 0 : 1, input)
                            .run(withFirst(inputs, converted(missing, wide, -1, 1)));
            double least = GeometrySteps.pools(step, inputs) ? 0 : HALF;
            known.marks()
                    .put(result, MarkUpToFilter.of(least, known.bands(input)).run(share));
        } else if (missing != null) {
            Image empty = MarkValueFilter.of(0, known.bands(input)).run(total);
            if (alpha != null) {
                // A window that is merely transparent keeps the plain mean.
                empty = MinimumFilter.of().run(List.of(empty, spread.of(step, List.of(input), plain)));
            }
            known.marks().put(result, step.footprint(0).isPresent() ? either(empty, missing) : empty);
        }
        return result;
    }

    /** Doubles keep exact sums exact and a flat field of floats flat. Floats do where the step rounds them anyway. */
    private static PixelType workingType(GeneratedFilter step, Image input) {
        KernelDefinition kernel =
                step.definition().kernelFor(input.type(), input.layout()).orElseThrow();
        boolean inFloats = input.type().isInteger() && kernel.samples().get(0) == NumberKind.FLOAT;
        List<PixelType> types = step.definition().types();
        if (types.contains(PixelType.F32) && (inFloats || !types.contains(PixelType.F64))) {
            return PixelType.F32;
        }
        return PixelType.F64;
    }
}
