package filtersmith.filters;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.internal.AlphaWeightFilter;
import filtersmith.filters.internal.FillMarkedFilter;
import filtersmith.filters.internal.MarkDifferenceFilter;
import filtersmith.filters.internal.MarkPixelsFilter;
import filtersmith.filters.internal.MarkValueFilter;
import filtersmith.filters.internal.WeighSampleFilter;
import filtersmith.filters.internal.WeightedQuotientFilter;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.NumberKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows no-data and alpha through one recording of a filter's kernels. What is missing travels beside each image as
 * marks, and becomes a value only at the end, so an intermediate may have any type and any value.
 */
final class MissingSteps {
    private static final int PROBES = 3;

    private final @Nullable Double noData;
    private final @Nullable Double resultNoData;
    private final AlphaWeights weights;

    /** An image without an entry, such as one that a graph has captured, lacks nothing. */
    private final IdentityHashMap<Image, Image> marks = new IdentityHashMap<>();

    private final IdentityHashMap<Image, Image> alphas = new IdentityHashMap<>();

    MissingSteps(@Nullable Double noData, @Nullable Double resultNoData, AlphaWeights weights) {
        this.noData = noData;
        this.resultNoData = resultNoData;
        this.weights = weights;
    }

    Image run(ImageFilter filter, List<Image> images) {
        List<Image> inputs = weights.isPlane() ? images.subList(0, images.size() - 1) : images;
        for (Image input : inputs) {
            if (noData != null && NoData.fits(noData, input.type())) {
                marks.put(input, MarkValueFilter.of(noData, bands(input)).run(input));
            }
            if (weights.isPlane()) {
                alphas.put(input, images.get(inputs.size()));
            } else if (hasOwnAlpha(input)) {
                alphas.put(input, ExtractAlphaFilter.of().run(input));
            }
        }
        Image result = Graph.replacingSteps(filter, inputs, this::step);
        Image missing = marks.get(result);
        if (noData == null || missing == null) {
            return result;
        }
        double value = NoData.ofResult(noData, resultNoData, inputs.get(0).type(), result.type());
        return FillMarkedFilter.of(value, NoData.neighbour(value, result.type()), bands(result))
                .run(List.of(result, missing));
    }

    private Image step(GeneratedFilter step, List<Image> inputs) {
        Image plain = step.run(inputs);
        Image first = inputs.get(0);
        Image result = plain;
        if (step.isMean() && (marks.containsKey(first) || alphas.containsKey(first))) {
            result = mean(step, first, plain);
        } else if (inputs.stream().anyMatch(marks::containsKey)) {
            marks.put(result, spread(step, inputs, plain));
        }
        Image alpha = alphas.get(first);
        if (hasOwnAlpha(result)
                && (result.layout() == Layout.C4
                        || first.layout().channels() == 4
                        || step.definition().writesAlpha())) {
            alphas.put(result, ExtractAlphaFilter.of().run(result));
        } else if (weights == AlphaWeights.FILTERED_PLANE && alpha != null) {
            List<Image> planes =
                    inputs.stream().map(in -> alphas.getOrDefault(in, in)).toList();
            boolean combinesChannels = mixes(step)
                    && step.footprint(0).filter(mask -> mask.count() == 1).isPresent();
            boolean takesPlanes = result.layout() == first.layout()
                    && !combinesChannels
                    && step.definition().layouts().contains(Layout.C1);
            alphas.put(result, takesPlanes ? step.run(planes) : alpha);
        } else if (alpha != null && alpha.width() == result.width() && alpha.height() == result.height()) {
            alphas.put(result, alpha);
        }
        return result;
    }

    /** Runs the step on the weighted samples, on the weights, and on what the weights lack. */
    private Image mean(GeneratedFilter step, Image input, Image plain) {
        PixelType wide = workingType(step, input);
        Image alpha = alphas.get(input);
        Image missing = marks.get(input);
        Image marked = missing == null ? unmarked(input) : missing;
        int full = alpha == null ? 1 : alpha.type().opaque();
        Image weight = alpha == null
                ? converted(marked, wide, -1, 1)
                : AlphaWeightFilter.of(full, bands(input)).run(List.of(marked, as(wide, alpha)));
        IntToDoubleFunction outside = channel -> {
            if (isMissingOutside(step, input, channel)) {
                return 0;
            }
            boolean isWeighted = alpha != null && channel < bands(input);
            return isWeighted ? alphaOutside(step, input, full) : full;
        };
        Image weighted = WeighSampleFilter.of().run(List.of(as(wide, input), weight));
        Image sum = withConstants(
                        step,
                        channel -> {
                            double counts = outside.applyAsDouble(channel);
                            return counts == 0 ? 0 : counts * step.border().sample(channel, input.type());
                        },
                        input)
                .run(weighted);
        Image total = withConstants(step, outside, input).run(weight);
        Image shortfall = withConstants(step, channel -> full - outside.applyAsDouble(channel), input)
                .run(converted(weight, wide, -1, full));
        Image result = as(
                input.type(),
                WeightedQuotientFilter.of(input.type().isInteger())
                        .run(List.of(as(wide, plain), sum, total, shortfall)));
        if (missing != null) {
            Image empty = MarkValueFilter.of(0, bands(input)).run(total);
            if (alpha != null) {
                // A window that is merely transparent keeps the plain mean.
                empty = MinimumFilter.of().run(List.of(empty, spread(step, List.of(input), plain)));
            }
            marks.put(result, step.footprint(0).isPresent() ? either(empty, missing) : empty);
        }
        return result;
    }

    /** An alpha that is filtered meets the border like a colour. One that is kept is opaque out there. */
    private double alphaOutside(GeneratedFilter step, Image input, int opaque) {
        if (hasOwnAlpha(input) && input.layout() == Layout.C4) {
            return Math.max(0, step.border().sample(3, input.type()));
        }
        return weights == AlphaWeights.FILTERED_PLANE
                ? Math.max(0, step.border().sample(0, input.type()))
                : opaque;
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

    /** Returns the marks of a step's result: where it read something missing. */
    private Image spread(GeneratedFilter step, List<Image> inputs, Image result) {
        List<Image> reasons = new ArrayList<>();
        boolean needsProbes = false;
        for (int i = 0; i < inputs.size(); i++) {
            Image input = inputs.get(i);
            Image missing = marks.get(input);
            Optional<Mask> cells = step.footprint(i);
            if (missing != null && cells.isPresent()) {
                Mask mask = cells.get();
                boolean isPoint = mask.width() == 1 && mask.height() == 1;
                Image read = isPoint ? missing : dilated(missing, mask, step, input);
                boolean mixes = input.layout() != Layout.C1 && (mixes(step) || input.layout() != result.layout());
                if (mixes || input.layout() != result.layout()) {
                    // A point operation may only pick or move channels, which the probes tell from mixing them.
                    needsProbes |= mixes && isPoint;
                    read = MarkPixelsFilter.of(isPoint ? bands(input) : 1)
                            .run(List.of(unmarked(result), count(read, bands(input))));
                }
                reasons.add(read);
            }
            needsProbes |= missing != null && cells.isEmpty();
        }
        if (needsProbes) {
            for (int probe = 0; probe < PROBES; probe++) {
                reasons.add(MarkDifferenceFilter.of().run(List.of(result, probed(step, inputs, probe))));
            }
        }
        return reasons.stream().reduce(MissingSteps::either).orElseThrow();
    }

    /** A missing sample stays missing, also under a mask whose anchor is off. */
    private Image dilated(Image missing, Mask mask, GeneratedFilter step, Image input) {
        Border border = constants(step.border(), channel -> isMissingOutside(step, input, channel) ? 1 : 0, input);
        Image read = DilateFilter.of(mask).withBorder(border).run(missing);
        return mask.isOn(0, 0) ? read : either(read, missing);
    }

    /** Runs a step with another value in the missing samples. A result that changes has read one. */
    private Image probed(GeneratedFilter step, List<Image> inputs, int probe) {
        List<Image> filled = new ArrayList<>(inputs);
        GeneratedFilter bordered = step;
        for (int i = 0; i < inputs.size(); i++) {
            Image input = inputs.get(i);
            Image missing = marks.get(input);
            if (missing != null) {
                PixelType type = input.type();
                double[] values = type.isInteger()
                        ? new double[] {type.lowest(), type.highest(), type.highest() / 3.0}
                        : new double[] {Double.NaN, -1e30, 1e30};
                double value = type.stored(values[probe]);
                filled.set(i, FillMarkedFilter.of(value, value, bands(input)).run(List.of(input, missing)));
                if (IntStream.range(0, bands(input)).anyMatch(channel -> isMissingOutside(step, input, channel))) {
                    bordered = withConstants(
                            step,
                            channel -> isMissingOutside(step, input, channel)
                                    ? value
                                    : step.border().sample(channel, type),
                            input);
                }
            }
        }
        return bordered.run(filled);
    }

    private boolean isMissingOutside(GeneratedFilter step, Image input, int channel) {
        List<Double> constants = step.border().constants();
        int index = constants.size() == 1 ? 0 : channel;
        return noData != null
                && marks.containsKey(input)
                && channel < bands(input)
                && index < constants.size()
                && Double.compare(constants.get(index) + 0.0, noData + 0.0) == 0;
    }

    private static GeneratedFilter withConstants(GeneratedFilter step, IntToDoubleFunction value, Image input) {
        return step.withBorder(constants(step.border(), value, input));
    }

    /** Returns a border of the same mode, with a constant for each channel of an image. */
    private static Border constants(Border border, IntToDoubleFunction value, Image image) {
        return border.mode() != Border.Mode.CONSTANT
                ? border
                : Border.constant(IntStream.range(0, image.layout().filteredChannels())
                        .mapToDouble(value)
                        .toArray());
    }

    private boolean hasOwnAlpha(Image image) {
        return weights == AlphaWeights.FOURTH_CHANNEL && image.layout().channels() == 4;
    }

    /** Returns how many channels hold data. Alpha is never no-data. */
    private int bands(Image image) {
        return hasOwnAlpha(image) ? 3 : image.layout().filteredChannels();
    }

    /** A pinned input does not tell which kernel runs, but a class's kernels read alike. */
    private static boolean mixes(GeneratedFilter step) {
        return step.definition().kernels().stream()
                .anyMatch(kernel -> kernel.traits().namesChannels());
    }

    /** Returns how many bands of each pixel are marked. */
    private static Image count(Image marks, int bands) {
        if (bands == 1) {
            return marks;
        }
        Image three = GrayFilter.of(1, 1, 1).run(marks);
        return bands == 3
                ? three
                : AddFilter.of().run(List.of(three, ExtractAlphaFilter.of().run(marks)));
    }

    private static Image unmarked(Image like) {
        return MarkValueFilter.of(0, 0).run(like);
    }

    private static Image either(Image some, Image others) {
        return MaximumFilter.of().run(List.of(some, others));
    }

    /** Adding minus zero changes no bit. */
    private static Image as(PixelType type, Image image) {
        return image.type() == type ? image : converted(image, type, 1, -0.0);
    }

    private static Image converted(Image image, PixelType type, double scale, double offset) {
        ImageFilter conversion = switch (type) {
            case U8 -> ConvertTo8uFilter.of(scale, offset);
            case U16 -> ConvertTo16uFilter.of(scale, offset);
            case S16 -> ConvertTo16sFilter.of(scale, offset);
            case F32 -> ConvertTo32fFilter.of(scale, offset);
            case F64 -> ConvertTo64fFilter.of(scale, offset);
        };
        return conversion.run(image);
    }
}
