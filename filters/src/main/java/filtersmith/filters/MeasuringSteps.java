package filtersmith.filters;

import static filtersmith.filters.MissingImages.unmarked;
import static filtersmith.filters.TypeChanges.floating;

import filtersmith.GeneratedFilter;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.MeasuringFilter;
import filtersmith.PrimitiveFilter;
import filtersmith.filters.internal.AlphaWeightFilter;
import filtersmith.filters.internal.ChooseMarkedFilter;
import filtersmith.filters.internal.FillMarkedFilter;
import filtersmith.filters.internal.MarkValueFilter;
import java.util.List;
import java.util.Optional;

/** Keeps no-data and transparent pixels out of statistics and objects. Each method takes an image that lacks something. */
record MeasuringSteps(Absences known, WeightedMean mean) {
    static boolean measuresOrLabels(ImageFilter step) {
        return step instanceof ToneGraph
                || step instanceof PrimitiveFilter
                || step instanceof FillHolesFilter
                || step instanceof ClearEdgeFilter
                || step instanceof RemoveSmallObjectsFilter
                || step instanceof MeanThresholdFilter
                || step instanceof GaussianThresholdFilter
                || step instanceof SauvolaThresholdFilter;
    }

    /** To a step that finds objects, what is missing is background. */
    Image whole(ImageFilter step, Image in) {
        Image result = step instanceof ToneGraph tones
                ? tones.map(in, filled(floating(in), in, Double.NaN))
                : step.run(filled(in, in, 0));
        keepMarks(in, result);
        Image alpha = known.alphas().get(in);
        if (known.hasOwnAlpha(result)) {
            known.alphas().put(result, ExtractAlphaFilter.of().run(result));
        } else if (alpha != null) {
            boolean filtersAlpha = known.weights() == AlphaWeights.FILTERED_PLANE
                    && (step instanceof ToneGraph || step instanceof HysteresisFilter);
            known.alphas().put(result, filtersAlpha ? step.run(alpha) : alpha);
        }
        return result;
    }

    /** Runs an adaptive threshold, for which each missing sample first takes the mean of the others under the mask. */
    Image adaptive(GeneratedFilter step, Image in) {
        GeneratedFilter box = BoxFilter.of(step.footprint(0).orElseThrow()).withBorder(step.border());
        Image around = mean.of(box, List.of(in), box.run(in));
        Image result = step.run(ChooseMarkedFilter.of(known.bands(in)).run(List.of(in, around, absent(in))));
        keepMarks(in, result);
        return result;
    }

    /** Returns what a measuring kernel gets: NaN for what is missing, which the built-in ones skip. */
    Image measured(MeasuringFilter<?> step, Image in) {
        if (in.type().isInteger()) {
            throw new IllegalArgumentException(step.definition().name() + " would count the missing samples of a "
                    + in.type().label() + " image. Convert that to 32f first, where it gets NaN for them.");
        }
        return filled(in, in, Double.NaN);
    }

    private void keepMarks(Image in, Image result) {
        Optional.ofNullable(known.marks().get(in))
                .ifPresent(marks -> known.marks().put(result, marks));
    }

    Image filled(Image samples, Image like, double value) {
        return FillMarkedFilter.of(value, value, known.bands(like)).run(List.of(samples, absent(like)));
    }

    /** Returns marks for the samples that hold no data or are wholly transparent. */
    Image absent(Image in) {
        Image marks = known.marks().containsKey(in) ? known.marks().get(in) : unmarked(in);
        Image alpha = known.alphas().get(in);
        if (alpha == null) {
            return marks;
        }
        Image weight = AlphaWeightFilter.of(1, known.bands(in)).run(List.of(marks, floating(alpha)));
        return MarkValueFilter.of(0, known.bands(in)).run(weight);
    }
}
