package filtersmith.filters;

import static filtersmith.filters.MissingImages.unmarked;
import static filtersmith.filters.MissingImages.withFirst;
import static filtersmith.filters.TypeChanges.converted;
import static java.util.Objects.requireNonNullElseGet;

import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.MeasuringFilter;
import filtersmith.PixelType;
import filtersmith.StepReplacement;
import filtersmith.filters.internal.ChooseMarkedFilter;
import filtersmith.filters.internal.FillMarkedFilter;
import filtersmith.filters.internal.MarkValueFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows no-data and alpha through one recording of a filter's kernels. What is missing travels beside each image as
 * marks, and becomes a value only at the end, so an intermediate may have any type and any value.
 */
final class MissingSteps implements StepReplacement {
    private static final String MARKS = "no-data";
    private static final String ALPHA = "alpha";

    private final Absences known;
    private final MissingBorders borders;
    private final MarkSpread spread;
    private final WeightedMean mean;
    private final MeasuringSteps measuring;

    /** Within a formula, the alpha that all its terms have. */
    private final @Nullable Image fixedAlpha;

    MissingSteps(NoDataValues noData, AlphaWeights weights) {
        this(new Absences(noData, weights), null);
    }

    MissingSteps(Absences known, @Nullable Image fixedAlpha) {
        this.known = known;
        this.fixedAlpha = fixedAlpha;
        this.borders = new MissingBorders(known);
        this.spread = new MarkSpread(known, borders);
        this.mean = new WeightedMean(known, borders, spread);
        this.measuring = new MeasuringSteps(known, mean);
    }

    Image run(ImageFilter filter, List<Image> images) {
        Image result = follow(filter, images);
        Image missing = known.marks().get(result);
        if (missing == null) {
            return result;
        }
        double value =
                known.noData().ofResult(images.get(known.noData().leader()).type(), result.type());
        return FillMarkedFilter.of(value, NoData.neighbour(value, result.type()), known.bands(result))
                .run(List.of(result, missing));
    }

    Image alpha(ImageFilter filter, List<Image> images) {
        Image alpha = known.alphas().get(follow(filter, images));
        if (alpha == null) {
            throw new IllegalArgumentException("The alpha cannot follow " + filter
                    + ". A step that moves the picture needs a variant for AC4, or for C1. Or drop the alpha.");
        }
        return alpha;
    }

    private Image follow(ImageFilter filter, List<Image> images) {
        List<Image> inputs = known.weights().isPlane() ? images.subList(0, images.size() - 1) : images;
        for (int i = 0; i < inputs.size(); i++) {
            Image input = inputs.get(i);
            known.noData()
                    .of(i)
                    .filter(value -> NoData.fits(value, input.type()))
                    .ifPresent(value -> known.marks()
                            .put(
                                    input,
                                    MarkValueFilter.of(value, known.bands(input))
                                            .run(input)));
            if (known.weights().isPlane()) {
                known.alphas().put(input, images.get(inputs.size()));
            } else if (known.hasOwnAlpha(input)) {
                known.alphas().put(input, ExtractAlphaFilter.of().run(input));
            }
        }
        return Graph.replacingSteps(filter, inputs, this);
    }

    @Override
    public Image kernel(GeneratedFilter step, List<Image> inputs) {
        return step(borders.withOpaqueConstant(GeometrySteps.withFillAsBorder(step), inputs.get(0)), inputs);
    }

    @Override
    public Optional<Image> composite(ImageFilter step, List<Image> inputs) {
        if (FormulaSteps.isFormula(step) && inputs.stream().anyMatch(known::lacksAny)) {
            return Optional.of(new FormulaSteps(known, borders, mean, measuring).whole((NamedGraph) step, inputs));
        }
        if (!MeasuringSteps.measuresOrLabels(step)) {
            return Optional.empty();
        }
        return Optional.of(
                inputs.size() == 1 && known.lacksAny(inputs.get(0))
                        ? measuring.whole(step, inputs.get(0))
                        : step.run(inputs));
    }

    @Override
    public List<Image> measured(MeasuringFilter<?> step, List<Image> inputs) {
        return inputs.stream()
                .map(in -> known.lacksAny(in) ? measuring.measured(step, in) : in)
                .toList();
    }

    /** A state that lacks nothing at first may do so later, so it has marks from the start. */
    @Override
    public Map<String, Image> companionsOf(Image image) {
        Map<String, Image> companions = new HashMap<>();
        if (!known.marks().isEmpty()) {
            companions.put(MARKS, requireNonNullElseGet(known.marks().get(image), () -> unmarked(image)));
        }
        Optional.ofNullable(known.alphas().get(image)).ifPresent(alpha -> companions.put(ALPHA, alpha));
        return companions;
    }

    @Override
    public void accompany(Image image, String role, Image companion) {
        (role.equals(MARKS) ? known.marks() : known.alphas()).put(image, companion);
    }

    /** A sample of the state that was missing starts again, or one cloud would leave a hole for ever. */
    @Override
    public Image resumed(Image last, Image first) {
        Image missing = known.marks().get(last);
        if (missing == null) {
            return last;
        }
        Image result = ChooseMarkedFilter.of(known.bands(last)).run(List.of(last, first, missing));
        Optional.ofNullable(known.marks().get(first))
                .ifPresent(still -> known.marks().put(result, MinimumFilter.of().run(List.of(missing, still))));
        Optional.ofNullable(known.alphas().get(last))
                .ifPresent(alpha -> known.alphas().put(result, alpha));
        return result;
    }

    private Image step(GeneratedFilter step, List<Image> inputs) {
        Image plain = step.run(inputs);
        Image first = inputs.get(0);
        Image missing = known.marks().get(first);
        Image result = plain;
        if (GeometrySteps.copies(step)) {
            if (missing != null) {
                known.marks()
                        .put(
                                result,
                                step.withBorder(borders.borderOfMarks(step, first))
                                        .run(missing));
            }
        } else if (MeasuringSteps.measuresOrLabels(step) && known.lacksAny(first)) {
            result = measuring.adaptive(step, first);
        } else if (WeightedMean.takes(step) && known.lacksAny(first)) {
            result = mean.of(step, inputs, plain);
            if (inputs.stream().skip(1).anyMatch(known.marks()::containsKey)) {
                known.marks().merge(result, spread.of(step, inputs, plain), MissingImages::either);
            }
        } else if (inputs.stream().anyMatch(known.marks()::containsKey)) {
            if (step instanceof PasteFilter) {
                result = pasted(step, first, inputs.get(1), plain);
            } else {
                known.marks().put(result, spread.of(step, inputs, plain));
            }
        }
        followAlpha(step, inputs, result);
        return result;
    }

    private void followAlpha(GeneratedFilter step, List<Image> inputs, Image result) {
        Image first = inputs.get(0);
        Image alpha = known.alphas().get(first);
        if (fixedAlpha != null) {
            known.alphas().put(result, fixedAlpha);
        } else if (known.hasOwnAlpha(result)
                && (result.layout() == Layout.C4
                        || first.layout().channels() == 4
                        || step.definition().writesAlpha())) {
            known.alphas().put(result, ExtractAlphaFilter.of().run(result));
        } else if (alpha != null && GeometrySteps.moves(step)) {
            if (GeometrySteps.takesPlane(step, alpha.type())) {
                double outside = borders.alphaOutside(step, first, alpha.type().opaque());
                known.alphas()
                        .put(
                                result,
                                MissingBorders.withConstants(step, channel -> outside, alpha)
                                        .run(withFirst(inputs, alpha)));
            }
        } else if (known.weights() == AlphaWeights.FILTERED_PLANE && alpha != null) {
            List<Image> planes = inputs.stream()
                    .map(in -> known.alphas().getOrDefault(in, in))
                    .toList();
            boolean combinesChannels = MarkSpread.mixes(step)
                    && step.footprint(0).filter(mask -> mask.count() == 1).isPresent();
            boolean takesPlanes = result.layout() == first.layout()
                    && !combinesChannels
                    && step.definition().layouts().contains(Layout.C1);
            known.alphas().put(result, takesPlanes ? step.run(planes) : alpha);
        } else if (alpha != null && alpha.width() == result.width() && alpha.height() == result.height()) {
            known.alphas().put(result, alpha);
        }
    }

    /** The base shows through the holes of the top, and the top fills those of the base. */
    private Image pasted(GeneratedFilter paste, Image base, Image top, Image plain) {
        Image everywhere = converted(unmarked(base), PixelType.U8, 0, 1);
        Image uncovered = paste.run(List.of(everywhere, known.marks().getOrDefault(top, unmarked(top))));
        Image result = ChooseMarkedFilter.of(known.bands(base)).run(List.of(plain, base, uncovered));
        if (known.marks().containsKey(base)) {
            known.marks()
                    .put(result, MinimumFilter.of().run(List.of(known.marks().get(base), uncovered)));
        }
        return result;
    }
}
