package filtersmith.io.internal.filtering;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.OverlayFilter;
import filtersmith.filters.PasteFilter;
import filtersmith.filters.PercentileFilter;
import filtersmith.filters.RemoveSmallObjectsFilter;
import filtersmith.io.PageFilter;
import java.util.List;

/** A filter, the images that it takes, and what it would do to them. */
record Fit(List<Image> images, ImageFilter filter, Survey survey) {
    /** Runs nothing, and throws if the filter has no variant for the image, which begins with this band of its page. */
    static Fit of(Image image, int band, PageFilter.Choice choice, FurtherPages further) {
        ImageFilter filter = choice.filterFor(image.type(), image.layout());
        List<Image> images = further.beside(image, band, filter);
        return new Fit(images, filter, new Survey(filter, images).accepted());
    }

    Image image() {
        return images.get(0);
    }

    private List<GeneratedFilter> steps() {
        return survey.steps();
    }

    boolean moves() {
        return steps().stream().anyMatch(GeneratedFilter::statesSize);
    }

    /** Returns whether the results are known to be in the units of the samples. */
    boolean keepsUnits() {
        return survey.movement().isPresent() && survey.sequence().stream().allMatch(Fit::keepsUnits);
    }

    /** Returns whether each band of the results is known to stand for the same band of the samples. */
    boolean keepsBands() {
        return survey.movement().isPresent() && steps().stream().allMatch(Fit::keepsBands);
    }

    /** Two built-ins look at the other channels only to weigh a channel's own samples. */
    private static boolean keepsBands(GeneratedFilter step) {
        return !namesChannels(step) || step instanceof BilateralFilter || step instanceof OverlayFilter;
    }

    static boolean keepsUnits(ImageFilter step) {
        return step instanceof GeneratedFilter kernel
                ? kernelKeepsUnits(kernel)
                : step instanceof ClearEdgeFilter || step instanceof RemoveSmallObjectsFilter;
    }

    private static boolean kernelKeepsUnits(GeneratedFilter step) {
        return MissingPixelsFilter.averages(step)
                || step instanceof PasteFilter
                || step instanceof MedianFilter
                || step instanceof PercentileFilter
                || step instanceof DilateFilter
                || step instanceof ErodeFilter
                || isPlainConversion(step.withBorder(Border.REPLICATE));
    }

    private static boolean isPlainConversion(GeneratedFilter step) {
        return (step instanceof ConvertTo8uFilter && step.equals(ConvertTo8uFilter.of(1, 0)))
                || (step instanceof ConvertTo16uFilter && step.equals(ConvertTo16uFilter.of(1, 0)))
                || (step instanceof ConvertTo16sFilter && step.equals(ConvertTo16sFilter.of(1, 0)))
                || (step instanceof ConvertTo32fFilter && step.equals(ConvertTo32fFilter.of(1, 0)))
                || (step instanceof ConvertTo64fFilter && step.equals(ConvertTo64fFilter.of(1, 0)));
    }

    boolean hasMean() {
        return steps().stream().anyMatch(MissingPixelsFilter::averages);
    }

    boolean writesAlpha() {
        return steps().stream().anyMatch(step -> step.definition().writesAlpha());
    }

    boolean namesChannels() {
        return steps().stream().anyMatch(Fit::namesChannels);
    }

    /** Returns whether a step is about the channels of a pixel, and so means nothing on one band alone. */
    boolean combinesChannels() {
        return steps().stream().anyMatch(Fit::combinesChannels);
    }

    /** Returns whether a step may read where nothing lies. */
    boolean meetsEmptiness() {
        return survey.leavesGaps()
                || steps().stream().anyMatch(step -> step.border().equals(Border.EMPTY));
    }

    List<Double> borderConstants() {
        return steps().stream()
                .filter(step -> !step.border().equals(Border.EMPTY))
                .flatMap(step -> step.resampling().isPresent()
                        ? step.resampling().get().fill().stream().filter(value -> value != 0)
                        : step.border().constants().stream())
                .toList();
    }

    /** Returns the steps that mean something on a plane of alpha. */
    ImageFilter alphaFilter() {
        return steps().isEmpty() ? filter : forAlpha(filter);
    }

    private static Graph<Image, Image> forAlpha(ImageFilter filter) {
        return Graph.of((Image in) -> Graph.replacingSteps(filter, List.of(in), Fit::onAlpha));
    }

    private static Image onAlpha(GeneratedFilter step, List<Image> inputs) {
        if (combinesChannels(step)
                || !step.definition().layouts().contains(Layout.C1)
                || step.definition().output().layoutIn(Layout.C1) != Layout.C1) {
            return inputs.get(0);
        }
        List<Double> constants = step.border().constants();
        return (constants.size() == 4 ? step.withBorder(Border.constant(constants.get(3))) : step).run(inputs);
    }

    private static boolean namesChannels(GeneratedFilter step) {
        return step.definition().kernels().stream()
                .anyMatch(kernel -> kernel.traits().namesChannels());
    }

    private static boolean combinesChannels(GeneratedFilter step) {
        return namesChannels(step)
                && step.footprint(0).filter(mask -> mask.count() == 1).isPresent();
    }
}
