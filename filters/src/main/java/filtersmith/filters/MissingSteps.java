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
import filtersmith.filters.internal.ChooseMarkedFilter;
import filtersmith.filters.internal.FillMarkedFilter;
import filtersmith.filters.internal.MarkDifferenceFilter;
import filtersmith.filters.internal.MarkPixelsFilter;
import filtersmith.filters.internal.MarkUpToFilter;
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
import java.util.stream.Stream;

/**
 * Follows no-data and alpha through one recording of a filter's kernels. What is missing travels beside each image as
 * marks, and becomes a value only at the end, so an intermediate may have any type and any value.
 */
final class MissingSteps {
    private static final int PROBES = 3;

    /** A sample of a picture that has moved holds data if half its weight does, give or take rounding. */
    private static final double HALF = 0.499;

    private final NoDataValues noData;
    private final AlphaWeights weights;

    /** An image without an entry, such as one that a graph has captured, lacks nothing. */
    private final IdentityHashMap<Image, Image> marks = new IdentityHashMap<>();

    private final IdentityHashMap<Image, Image> alphas = new IdentityHashMap<>();

    MissingSteps(NoDataValues noData, AlphaWeights weights) {
        this.noData = noData;
        this.weights = weights;
    }

    Image run(ImageFilter filter, List<Image> images) {
        Image result = follow(filter, images);
        Image missing = marks.get(result);
        if (missing == null) {
            return result;
        }
        double value = noData.ofResult(images.get(noData.leader()).type(), result.type());
        return FillMarkedFilter.of(value, NoData.neighbour(value, result.type()), bands(result))
                .run(List.of(result, missing));
    }

    Image alpha(ImageFilter filter, List<Image> images) {
        Image alpha = alphas.get(follow(filter, images));
        if (alpha == null) {
            throw new IllegalArgumentException("The alpha cannot follow " + filter
                    + ". A step that moves the picture needs a variant for AC4, or for C1. Or drop the alpha.");
        }
        return alpha;
    }

    private Image follow(ImageFilter filter, List<Image> images) {
        List<Image> inputs = weights.isPlane() ? images.subList(0, images.size() - 1) : images;
        for (int i = 0; i < inputs.size(); i++) {
            Image input = inputs.get(i);
            noData.of(i)
                    .filter(value -> NoData.fits(value, input.type()))
                    .ifPresent(value -> marks.put(
                            input, MarkValueFilter.of(value, bands(input)).run(input)));
            if (weights.isPlane()) {
                alphas.put(input, images.get(inputs.size()));
            } else if (hasOwnAlpha(input)) {
                alphas.put(input, ExtractAlphaFilter.of().run(input));
            }
        }
        return Graph.replacingSteps(
                filter,
                inputs,
                (step, given) -> step(withOpaqueConstant(GeometrySteps.withFillAsBorder(step), given.get(0)), given));
    }

    /** An alpha that is not filtered is opaque where a constant colour lies. */
    private GeneratedFilter withOpaqueConstant(GeneratedFilter step, Image input) {
        Border border = step.border();
        boolean lacksAlpha = !border.equals(Border.EMPTY) && border.constants().size() % 4 != 0;
        return lacksAlpha && GeometrySteps.moves(step) && hasOwnAlpha(input) && input.layout() == Layout.AC4
                ? GeometrySteps.withBorder(
                        step,
                        Border.constant(IntStream.range(0, 4)
                                .mapToDouble(channel -> channel < 3
                                        ? border.sample(channel, input.type())
                                        : input.type().opaque())
                                .toArray()))
                : step;
    }

    private Image step(GeneratedFilter step, List<Image> inputs) {
        Image plain = step.run(inputs);
        Image first = inputs.get(0);
        Image missing = marks.get(first);
        Image result = plain;
        if (GeometrySteps.copies(step)) {
            if (missing != null) {
                marks.put(result, step.withBorder(borderOfMarks(step, first)).run(missing));
            }
        } else if (MissingPixelsFilter.averages(step) && (missing != null || alphas.containsKey(first))) {
            result = mean(step, inputs, plain);
            if (inputs.stream().skip(1).anyMatch(marks::containsKey)) {
                marks.merge(result, spread(step, inputs, plain), MissingSteps::either);
            }
        } else if (inputs.stream().anyMatch(marks::containsKey)) {
            if (step instanceof PasteFilter) {
                result = pasted(step, first, inputs.get(1), plain);
            } else {
                marks.put(result, spread(step, inputs, plain));
            }
        }
        followAlpha(step, inputs, result);
        return result;
    }

    private void followAlpha(GeneratedFilter step, List<Image> inputs, Image result) {
        Image first = inputs.get(0);
        Image alpha = alphas.get(first);
        if (hasOwnAlpha(result)
                && (result.layout() == Layout.C4
                        || first.layout().channels() == 4
                        || step.definition().writesAlpha())) {
            alphas.put(result, ExtractAlphaFilter.of().run(result));
        } else if (alpha != null && GeometrySteps.moves(step)) {
            if (GeometrySteps.takesPlane(step, alpha.type())) {
                double outside = alphaOutside(step, first, alpha.type().opaque());
                alphas.put(
                        result, withConstants(step, channel -> outside, alpha).run(withFirst(inputs, alpha)));
            }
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
    }

    /** The base shows through the holes of the top, and the top fills those of the base. */
    private Image pasted(GeneratedFilter paste, Image base, Image top, Image plain) {
        Image everywhere = converted(unmarked(base), PixelType.U8, 0, 1);
        Image uncovered = paste.run(List.of(everywhere, marks.getOrDefault(top, unmarked(top))));
        Image result = ChooseMarkedFilter.of(bands(base)).run(List.of(plain, base, uncovered));
        if (marks.containsKey(base)) {
            marks.put(result, MinimumFilter.of().run(List.of(marks.get(base), uncovered)));
        }
        return result;
    }

    private static List<Image> withFirst(List<Image> inputs, Image first) {
        return Stream.concat(Stream.of(first), inputs.stream().skip(1)).toList();
    }

    /** Runs the step on the weighted samples, on the weights, and on what the weights lack. */
    private Image mean(GeneratedFilter step, List<Image> inputs, Image plain) {
        Image input = inputs.get(0);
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
                .run(withFirst(inputs, weighted));
        Image total = withConstants(step, outside, input).run(withFirst(inputs, weight));
        Image shortfall = withConstants(step, channel -> full - outside.applyAsDouble(channel), input)
                .run(withFirst(inputs, converted(weight, wide, -1, full)));
        // Interpolation may read a hole with a weight of 0, or with weights that cancel.
        Image whole = missing != null && step.statesSize()
                ? step.run(withFirst(
                        inputs, FillMarkedFilter.of(0, 0, bands(input)).run(List.of(input, missing))))
                : plain;
        Image result = as(
                input.type(),
                WeightedQuotientFilter.of(input.type().isInteger())
                        .run(List.of(as(wide, whole), sum, total, shortfall)));
        if (missing != null && step.statesSize()) {
            Image share = alpha == null
                    ? total
                    : withConstants(step, channel -> isMissingOutside(step, input, channel) ? 0 : 1, input)
                            .run(withFirst(inputs, converted(missing, wide, -1, 1)));
            double least = GeometrySteps.pools(step, inputs) ? 0 : HALF;
            marks.put(result, MarkUpToFilter.of(least, bands(input)).run(share));
        } else if (missing != null) {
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
        if (step.border().equals(Border.EMPTY)) {
            return 0;
        }
        if (hasOwnAlpha(input) && (input.layout() == Layout.C4 || GeometrySteps.moves(step))) {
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
        Image read =
                DilateFilter.of(mask).withBorder(borderOfMarks(step, input)).run(missing);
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

    private Border borderOfMarks(GeneratedFilter step, Image input) {
        return constants(step.border(), channel -> isMissingOutside(step, input, channel) ? 1 : 0, input);
    }

    private boolean isMissingOutside(GeneratedFilter step, Image input, int channel) {
        List<Double> constants = step.border().constants();
        int index = constants.size() == 1 ? 0 : channel;
        return marks.containsKey(input)
                && channel < bands(input)
                && index < constants.size()
                && (step.border().equals(Border.EMPTY)
                        || Double.compare(
                                        constants.get(index) + 0.0,
                                        noData.of(noData.leader()).orElseThrow() + 0.0)
                                == 0);
    }

    private static GeneratedFilter withConstants(GeneratedFilter step, IntToDoubleFunction value, Image input) {
        return GeometrySteps.withBorder(step, constants(step.border(), value, input));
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
