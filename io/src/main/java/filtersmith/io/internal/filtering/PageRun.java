package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.TiledFilter;
import filtersmith.filters.AlphaWeights;
import filtersmith.filters.ExtractAlphaFilter;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.io.AlphaRule;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One page on its way through a {@link PageFilter}. Closing it frees every image that the result does not hold. */
public final class PageRun implements AutoCloseable {
    private final Page page;
    private final Image first;
    private final PageFilter.Choice choice;
    private final AlphaRule rule;
    private final boolean keepsWhite;
    private final Consumer<String> notes;
    private final Scope scope = new Scope();

    /** Whether bands that the page holds apart go through the filter as one image. */
    private boolean packed;

    public PageRun(Page page, PageFilter.Choice choice, AlphaRule rule, boolean keepsWhite, Consumer<String> notes) {
        this.page = page;
        this.first = page.images().get(0);
        this.choice = choice;
        this.rule = rule;
        this.keepsWhite = keepsWhite;
        this.notes = notes;
    }

    public Page result() {
        Image alpha = alpha();
        List<Fit> fits = page.images().size() == 1 ? List.of(fitOnly(alpha)) : fitSeveral();
        boolean hasHoles = hasHoles(fits);
        List<Image> results = run(fits, hasHoles, alpha, OptionalDouble.empty());
        Metadata metadata = meaningOf(results, fits.get(0), hasHoles)
                .withInFileUnits(page.metadata().inFileUnits() && fits.stream().allMatch(Fit::keepsUnits));
        OptionalDouble free = hasHoles ? freeNoData(results, metadata, fits, alpha) : OptionalDouble.empty();
        if (free.isPresent()) {
            results = run(fits, true, alpha, free);
            metadata = metadata.withNoData(free.getAsDouble());
        }
        noteNoData(metadata, results.get(0).type(), free.isPresent());
        return finished(results, metadata, fits.get(0), alpha);
    }

    private List<Image> run(List<Fit> fits, boolean hasHoles, @Nullable Image alpha, OptionalDouble mark) {
        boolean minds = hasHoles || (alpha != null && needsWeights(fits.get(0), alpha));
        List<Image> results = new ArrayList<>();
        for (Fit fit : fits) {
            results.add(scope.own(
                    minds
                            ? runMinding(fit, hasHoles, alpha, mark)
                            : fit.filter().run(fit.image())));
        }
        return packed ? unpacked(results.get(0)) : results;
    }

    /** Returns another no-data value, if valid results have the usual one and leave some other free. */
    private OptionalDouble freeNoData(List<Image> results, Metadata metadata, List<Fit> fits, @Nullable Image alpha) {
        double value = metadata.noData().orElseThrow();
        if (Double.isNaN(value)) {
            return OptionalDouble.empty();
        }
        double white = metadata.white().isPresent() ? metadata.white().getAsInt() : Double.POSITIVE_INFINITY;
        NoDataClash clash = new NoDataClash(results, value, white);
        List<Picture> unmoved = clash.unmoved(mark -> run(fits, true, alpha, OptionalDouble.of(mark)));
        if (unmoved.isEmpty()) {
            return OptionalDouble.empty();
        }
        OptionalDouble free = clash.freeValue(unmoved);
        if (free.isEmpty()) {
            notes.accept("Valid results leave no value free for no-data, so those of "
                    + words(value, results.get(0).type())
                    + " were moved to the next value. To keep them, first convert to a wider type.");
        }
        return free;
    }

    private void noteNoData(Metadata after, PixelType type, boolean clashed) {
        if (after.noData().isPresent()
                && (clashed || !after.noData().equals(page.metadata().noData()))) {
            notes.accept("In " + type.label() + ", the no-data value is "
                    + words(after.noData().getAsDouble(), type) + (clashed ? ", which no valid result has." : "."));
        }
    }

    private static String words(double value, PixelType type) {
        return type.isInteger() ? String.valueOf((int) value) : String.valueOf(value);
    }

    private Page finished(List<Image> results, Metadata metadata, Fit fit, @Nullable Image alpha) {
        results.replaceAll(image -> saturated(image, metadata));
        Page result = withAlpha(results, metadata, fit, alpha);
        result.images().forEach(scope::release);
        result.alpha().ifPresent(scope::release);
        return result;
    }

    /** Alpha has its type's range. To be filtered like a colour, it first takes theirs. */
    private @Nullable Image alpha() {
        if (rule == AlphaRule.DROP || !page.hasAlpha()) {
            return null;
        }
        Image plane =
                page.alpha().orElseGet(() -> scope.own(ExtractAlphaFilter.of().run(first)));
        return rescaled(plane, first.type().opaque(), first.type(), opaque(page.metadata(), first.type()));
    }

    /** Returns the value of an opaque alpha on its way into or out of the filter. */
    private int opaque(Metadata metadata, PixelType type) {
        return rule == AlphaRule.FILTER ? metadata.white().orElse(type.opaque()) : type.opaque();
    }

    private Fit fitOnly(@Nullable Image alpha) {
        if (first.layout().channels() < 4 || alpha == null) {
            return Fit.of(colours(first), choice);
        }
        if (rule == AlphaRule.FILTER) {
            return Fit.of(scope.joined(List.of(colours(first), alpha), Layout.C4), choice);
        }
        try {
            return Fit.of(scope.as(Layout.AC4, first), choice);
        } catch (RuntimeException refusal) {
            return fitOrThrow(colours(first), refusal);
        }
    }

    private List<Fit> fitSeveral() {
        List<Image> parts = page.images().stream().map(this::colours).toList();
        int bands = parts.stream().mapToInt(part -> part.layout().channels()).sum();
        boolean fitsOneImage = bands == 3 || bands == 4;
        List<Fit> apart;
        try {
            apart = parts.stream().map(part -> Fit.of(part, choice)).toList();
        } catch (RuntimeException refusal) {
            if (!fitsOneImage) {
                throw refusal;
            }
            packed = true;
            return List.of(fitOrThrow(scope.joined(parts, bands == 3 ? Layout.C3 : Layout.C4), refusal));
        }
        if (fitsOneImage && apart.get(0).namesChannels()) {
            try {
                Fit together = Fit.of(scope.joined(parts, bands == 3 ? Layout.C3 : Layout.C4), choice);
                packed = true;
                return List.of(together);
            } catch (RuntimeException refusal) {
                return apart;
            }
        }
        if (first.layout() == Layout.C1 && apart.get(0).combinesChannels()) {
            throw new IllegalArgumentException("A step combines the channels of a pixel, which takes 3 or 4 bands, but"
                    + " the page has " + bands + ". Choose a band first.");
        }
        return apart;
    }

    /** The first refusal is about the page as it is, and so says more. */
    private Fit fitOrThrow(Image image, RuntimeException earlier) {
        try {
            return Fit.of(image, choice);
        } catch (RuntimeException again) {
            throw earlier;
        }
    }

    private Image colours(Image image) {
        return image.layout().channels() == 4 ? scope.as(Layout.C3, image) : image;
    }

    private List<Image> unpacked(Image result) {
        int channels = result.layout().channels();
        int together = first.layout() == Layout.C1 ? 1 : Math.min(3, channels);
        List<Image> images = new ArrayList<>();
        images.add(scope.as(together == 1 ? Layout.C1 : Layout.C3, result));
        IntStream.range(together, channels).forEach(channel -> images.add(scope.channel(result, channel)));
        return images;
    }

    private boolean hasHoles(List<Fit> fits) {
        OptionalDouble noData = page.metadata().noData();
        if (noData.isEmpty()) {
            return false;
        }
        double value = noData.getAsDouble();
        return fits.get(0).borderConstants().contains(value)
                || page.images().stream().anyMatch(image -> holds(image, value));
    }

    private static boolean holds(Image image, double value) {
        Picture picture = Picture.of(image);
        double stored = image.type().isInteger() ? value : image.type().stored(value);
        return IntStream.range(0, picture.sampleCount())
                .filter(i -> !isAlpha(picture, i))
                .mapToDouble(picture::sample)
                .anyMatch(sample -> sample == stored || (Double.isNaN(sample) && Double.isNaN(stored)));
    }

    static boolean isAlpha(Picture picture, int sample) {
        return picture.channels() == 4 && sample % 4 == 3;
    }

    /** Equal weights change nothing, so an opaque page takes the plain filter. */
    private boolean needsWeights(Fit fit, Image alpha) {
        if (!fit.hasMean()) {
            return false;
        }
        Picture plane = Picture.of(alpha);
        int opaque = opaque(page.metadata(), first.type());
        return (rule == AlphaRule.FILTER && !fit.borderConstants().isEmpty())
                || IntStream.range(0, plane.sampleCount()).anyMatch(i -> plane.sample(i) != opaque);
    }

    private Image runMinding(Fit fit, boolean hasHoles, @Nullable Image alpha, OptionalDouble mark) {
        MissingPixelsFilter filter = MissingPixelsFilter.of(fit.filter());
        if (hasHoles) {
            filter = filter.withNoData(page.metadata().noData().orElseThrow());
        }
        if (mark.isPresent()) {
            filter = filter.withResultNoData(mark.getAsDouble());
        }
        List<Image> inputs = List.of(fit.image());
        if (!packed && fit.image().layout().channels() == 4) {
            filter = filter.withAlpha(AlphaWeights.FOURTH_CHANNEL);
        } else if (alpha != null) {
            filter = filter.withAlpha(rule == AlphaRule.FILTER ? AlphaWeights.FILTERED_PLANE : AlphaWeights.PLANE);
            inputs = List.of(fit.image(), alpha);
        }
        // The weighted intermediates of a whole page would take some thirty times its size.
        ImageFilter tiled = TiledFilter.of(filter, List.of(first.device()));
        return tiled.run(inputs);
    }

    private Metadata meaningOf(List<Image> results, Fit fit, boolean hasHoles) {
        Metadata before = page.metadata();
        PixelType type = results.get(0).type();
        Metadata after = page.with(results, null).metadata();
        if (!keepsWhite) {
            after = after.withWhite(null).withDisplayTable(null);
        }
        for (Aspect aspect : Aspect.values()) {
            // A conversion is asked to end the white level.
            if (aspect != Aspect.WHITE && aspect.isIn(before) && !aspect.isIn(after)) {
                notes.accept("The steps outdate " + aspect + ", which is left out.");
            }
        }
        if (before.noData().isEmpty()) {
            return after;
        }
        double old = before.noData().getAsDouble();
        double value = MissingPixelsFilter.of(fit.filter())
                .withNoData(old)
                .noDataOfResult(first.type(), type)
                .orElse(old);
        if (!hasHoles && results.stream().anyMatch(image -> holds(image, value))) {
            notes.accept(
                    "No sample is missing, and some results have the no-data value, so that is no longer declared.");
            return after.withNoData(null);
        }
        return after.withNoData(value);
    }

    private Image saturated(Image image, Metadata metadata) {
        if (metadata.white().isEmpty()) {
            return image;
        }
        int white = metadata.white().getAsInt();
        double noData = metadata.noData().orElse(Double.NaN);
        Picture picture = Picture.of(image);
        boolean lowered = false;
        for (int i = 0; i < picture.sampleCount(); i++) {
            if (!isAlpha(picture, i) && picture.sample(i) > white && picture.sample(i) != noData) {
                picture.setSample(i, white == noData ? white - 1 : white);
                lowered = true;
            }
        }
        if (!lowered) {
            return image;
        }
        notes.accept("Some results were lowered to the maxval, or white level, of " + white
                + ". To keep them, first convert to the type's whole range.");
        return scope.own(picture.toImage(image.layout(), image.device()));
    }

    private Page withAlpha(List<Image> results, Metadata metadata, Fit fit, @Nullable Image alpha) {
        Image head = results.get(0);
        PixelType type = head.type();
        if (head.layout() == Layout.AC4 && fit.image().layout() == Layout.AC4) {
            return Page.of(results, null, metadata);
        }
        results.set(0, colours(head));
        Image plane;
        if (head.layout() == Layout.C4 || (head.layout() == Layout.AC4 && fit.writesAlpha())) {
            plane = scope.channel(head, 3);
        } else if (alpha == null) {
            return Page.of(results, null, metadata);
        } else {
            plane = rule == AlphaRule.FILTER ? scope.own(fit.filterAlpha(alpha)) : alpha;
        }
        plane = rescaled(plane, opaque(metadata, plane.type()), type, type.opaque());
        if (head.layout() == Layout.C1) {
            return Page.of(results, plane, metadata);
        }
        results.set(0, scope.joined(List.of(results.get(0), plane), Layout.AC4));
        return Page.of(results, null, metadata);
    }

    /** Returns a new image, since the result must not share the page's. */
    private Image rescaled(Image alpha, int opaque, PixelType type, int newOpaque) {
        Picture from = Picture.of(alpha);
        Picture to = Picture.blank(type, alpha.width(), alpha.height(), 1);
        for (int i = 0; i < from.sampleCount(); i++) {
            double sample = from.sample(i);
            to.setSample(i, type.stored(opaque == newOpaque ? sample : sample * newOpaque / opaque));
        }
        return scope.own(to.toImage(Layout.C1, alpha.device()));
    }

    @Override
    public void close() {
        scope.close();
    }
}
