package filtersmith.filters;

import static filtersmith.filters.TypeChanges.as;
import static filtersmith.filters.TypeChanges.floating;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.internal.ChooseMarkedFilter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Follows what is missing through the built-in graphs whose intermediates are terms of a formula, and no pictures. Those
 * have no alpha of their own, so all their means are weighted by that of the input.
 */
record FormulaSteps(Absences known, MissingBorders borders, WeightedMean mean, MeasuringSteps measuring) {
    /** A slope reads no further. */
    private static final Mask NEIGHBOURS = Mask.square(3);

    /** An alpha that is filtered may uncover pixels some way beyond its edge. */
    private static final Mask SURROUNDINGS = Mask.square(15);

    static boolean isFormula(ImageFilter step) {
        return step instanceof GuidedFilter
                || step instanceof JointGuidedFilter
                || step instanceof RichardsonLucyFilter
                || step instanceof DiffusionFilter
                || step instanceof StructureTensorFilter;
    }

    Image whole(NamedGraph step, List<Image> inputs) {
        Mask near = step instanceof StructureTensorFilter ? NEIGHBOURS : SURROUNDINGS;
        List<Image> shown =
                inputs.stream().map(in -> withoutHiddenColours(in, near)).toList();
        Image result =
                step instanceof DiffusionFilter diffusion ? diffused(diffusion, shown.get(0)) : weighted(step, shown);
        Image alpha = known.alphas().get(inputs.get(0));
        if (known.hasOwnAlpha(result)) {
            known.alphas().put(result, ExtractAlphaFilter.of().run(result));
        } else if (alpha == null) {
            known.alphas().remove(result);
        } else {
            boolean isFiltered = known.weights() == AlphaWeights.FILTERED_PLANE;
            known.alphas().put(result, isFiltered ? step.run(MissingImages.withFirst(inputs, alpha)) : alpha);
        }
        return result;
    }

    /** Gives each wholly transparent pixel the mean of the visible ones near it, or else 0. */
    private Image withoutHiddenColours(Image in, Mask near) {
        if (!known.alphas().containsKey(in)) {
            return in;
        }
        Image cleared = like(in, measuring.filled(in, in, 0));
        BoxFilter box = BoxFilter.of(near);
        Image around = mean.of(box, List.of(cleared), box.run(cleared));
        return like(in, choose(in, around, in));
    }

    private Image weighted(NamedGraph step, List<Image> inputs) {
        Image alpha = inputs.stream()
                .map(known.alphas()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return Graph.replacingSteps(step.graph(), inputs, new MissingSteps(known, alpha));
    }

    /** Nothing flows to or from NaN, so what is missing is a wall. */
    private Image diffused(DiffusionFilter step, Image in) {
        boolean endsAtEdge = step.border().equals(Border.EMPTY)
                || borders.isMissingOutside(BoxFilter.of(NEIGHBOURS).withBorder(step.border()), in, 0);
        DiffusionFilter walled = endsAtEdge ? step.withBorder(Border.constant(Double.NaN)) : step;
        Image smooth = walled.run(measuring.filled(floating(in), in, Double.NaN));
        return like(in, choose(as(in.type(), smooth), in, in));
    }

    /** Takes {@code other} where {@code owner} lacks a sample. */
    private Image choose(Image samples, Image other, Image owner) {
        return ChooseMarkedFilter.of(known.bands(owner)).run(List.of(samples, other, measuring.absent(owner)));
    }

    /** Gives an image the marks and the alpha of another. */
    private Image like(Image original, Image image) {
        Optional.ofNullable(known.marks().get(original))
                .ifPresent(marks -> known.marks().put(image, marks));
        Optional.ofNullable(known.alphas().get(original))
                .ifPresent(alpha -> known.alphas().put(image, alpha));
        return image;
    }
}
