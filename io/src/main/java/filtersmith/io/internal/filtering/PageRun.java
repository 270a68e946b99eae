package filtersmith.io.internal.filtering;

import static java.util.Objects.requireNonNull;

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
import filtersmith.io.Movement;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page, and any that go with it, on its way through a {@link PageFilter}. Closing it frees every image that the result does not hold. */
public final class PageRun implements AutoCloseable {
    /** A conversion is asked to end the white level, and a writer names what a movement has ended. */
    private static final Set<Aspect> UNNOTED = Set.of(Aspect.WHITE, Aspect.PLACEMENT, Aspect.RESOLUTION);

    private final List<Page> pages;
    private final Page page;
    private final Image first;
    private final PageFilter.Choice choice;
    private final AlphaRule rule;
    private final boolean keepsWhite;
    private final Consumer<String> notes;
    private final Scope scope = new Scope();

    /** Whether bands that the page holds apart go through the filter as one image. */
    private boolean packed;

    /** The no-data value of each input that has one. */
    private final SortedMap<Integer, Double> noData = new TreeMap<>();

    public PageRun(
            List<Page> pages, PageFilter.Choice choice, AlphaRule rule, boolean keepsWhite, Consumer<String> notes) {
        this.pages = pages;
        this.page = pages.get(0);
        this.first = page.images().get(0);
        this.choice = choice;
        this.rule = rule;
        this.keepsWhite = keepsWhite;
        this.notes = notes;
    }

    /** Takes whether the page has a place on the earth, where a corner that is filled with 0 would pass for data. */
    public Page result(boolean isMap) {
        Image own = alpha();
        List<Fit> fits = fits(own);
        for (int input = 0; input < pages.size(); input++) {
            OptionalDouble declared = pages.get(input).metadata().noData();
            if (declared.isPresent()) {
                noData.put(input, declared.getAsDouble());
            }
        }
        boolean needsMarks = isMap && fits.get(0).survey().leavesGaps() && own == null && !noData.containsKey(0);
        Image alpha = needsMarks ? markGaps() : own;
        noteIgnoredAlpha(fits.get(0));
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

    public Movement movement() {
        return fits(alpha()).get(0).survey().movement().orElse(Movement.none(first.size()));
    }

    /** Gives a map a no-data value that it does not hold, or else returns an alpha for it. */
    private @Nullable Image markGaps() {
        PixelType type = first.type();
        OptionalDouble free = (type.isInteger()
                        ? DoubleStream.of(type.lowest(), page.metadata().white().orElse(type.opaque()))
                        : DoubleStream.of(Double.NaN))
                .filter(value -> Double.isNaN(value) || !holds(page, value))
                .findFirst();
        free.ifPresent(value -> noData.put(0, value));
        if (free.isPresent() || rule == AlphaRule.DROP) {
            return null;
        }
        notes.accept("The map has no value to spare for no-data, so alpha marks what lies outside it.");
        return rescaled(scope.opaque(first), type.opaque(), type, opaque(page.metadata(), type));
    }

    private void noteIgnoredAlpha(Fit fit) {
        for (int input = 1; input < pages.size(); input++) {
            if (pages.get(input).hasAlpha()
                    && rule != AlphaRule.DROP
                    && fit.images().get(input).layout() != Layout.C4
                    && fit.survey()
                                    .useOf(input)
                                    .map(use -> use.pin().layout())
                                    .orElse(Layout.C1)
                                    .channels()
                            < 4) {
                notes.accept("The alpha of input " + (input + 1) + " is not carried over.");
            }
        }
    }

    /** Among several inputs, gray that does not suit the filter or the others becomes RGB. */
    private List<Fit> fits(@Nullable Image alpha) {
        if (page.images().size() > 1) {
            return fitSeveral();
        }
        try {
            return List.of(fitOnly(alpha));
        } catch (RuntimeException refusal) {
            if (pages.size() == 1 || first.layout() != Layout.C1) {
                throw refusal;
            }
            Layout layout = alpha == null ? Layout.C3 : rule == AlphaRule.FILTER ? Layout.C4 : Layout.AC4;
            List<Image> channels = alpha == null ? List.of(first, first, first) : List.of(first, first, first, alpha);
            return List.of(fitOrThrow(scope.joined(channels, layout), refusal));
        }
    }

    private Fit fit(Image image, int band) {
        return Fit.of(image, band, choice, new FurtherPages(pages, scope));
    }

    private List<Image> run(List<Fit> fits, boolean hasHoles, @Nullable Image alpha, OptionalDouble mark) {
        boolean minds = hasHoles || (alpha != null && needsWeights(fits.get(0), alpha));
        List<Image> results = new ArrayList<>();
        for (Fit fit : fits) {
            results.add(scope.own(
                    minds
                            ? runMinding(fit, hasHoles, alpha, mark)
                            : fit.filter().run(fit.images())));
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
            return fit(colours(first), 0);
        }
        if (rule == AlphaRule.FILTER) {
            return fit(scope.joined(List.of(colours(first), alpha), Layout.C4), 0);
        }
        try {
            return fit(scope.as(Layout.AC4, first), 0);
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
            apart = IntStream.range(0, parts.size())
                    .mapToObj(part -> fit(parts.get(part), part == 0 ? 0 : FurtherPages.bands(first) + part - 1))
                    .toList();
        } catch (RuntimeException refusal) {
            if (!fitsOneImage) {
                throw refusal;
            }
            packed = true;
            return List.of(fitOrThrow(scope.joined(parts, bands == 3 ? Layout.C3 : Layout.C4), refusal));
        }
        if (fitsOneImage && apart.get(0).namesChannels()) {
            try {
                Fit together = fit(scope.joined(parts, bands == 3 ? Layout.C3 : Layout.C4), 0);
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
            return fit(image, 0);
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
        Fit fit = fits.get(0);
        return noData.entrySet().stream()
                .anyMatch(input -> fit.meetsEmptiness()
                        || fit.borderConstants().contains(input.getValue())
                        || holds(pages.get(input.getKey()), input.getValue()));
    }

    private static boolean holds(Page page, double value) {
        return page.images().stream().anyMatch(image -> holds(image, value));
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
        return fit.meetsEmptiness()
                || ((rule == AlphaRule.FILTER || fit.moves())
                        && !fit.borderConstants().isEmpty())
                || IntStream.range(0, plane.sampleCount()).anyMatch(i -> plane.sample(i) != opaque);
    }

    private Image runMinding(Fit fit, boolean hasHoles, @Nullable Image alpha, OptionalDouble mark) {
        MissingPixelsFilter filter = hasHoles ? withNoData(fit) : MissingPixelsFilter.of(fit.filter());
        if (mark.isPresent()) {
            filter = filter.withResultNoData(mark.getAsDouble());
        }
        List<Image> inputs = fit.images();
        if (!packed && fit.image().layout().channels() == 4) {
            filter = filter.withAlpha(AlphaWeights.FOURTH_CHANNEL);
        } else if (alpha != null) {
            filter = filter.withAlpha(filtersPlane() ? AlphaWeights.FILTERED_PLANE : AlphaWeights.PLANE);
            inputs = withPlane(fit, alpha);
        }
        // The weighted intermediates of a whole page would take some thirty times its size.
        ImageFilter tiled = TiledFilter.of(filter, List.of(first.device()));
        return tiled.run(inputs);
    }

    private MissingPixelsFilter withNoData(Fit fit) {
        MissingPixelsFilter filter = MissingPixelsFilter.of(fit.filter());
        for (Map.Entry<Integer, Double> input : noData.entrySet()) {
            filter = filter.withNoData(input.getKey(), input.getValue());
        }
        return filter;
    }

    /** A plane of alpha cannot go through a step that takes several images. */
    private boolean filtersPlane() {
        return rule == AlphaRule.FILTER && pages.size() == 1;
    }

    private static List<Image> withPlane(Fit fit, Image alpha) {
        return Stream.concat(fit.images().stream(), Stream.of(alpha)).toList();
    }

    private Image planeAfter(Fit fit, Image alpha) {
        if (filtersPlane()) {
            return scope.own(fit.filterAlpha(alpha));
        }
        MissingPixelsFilter filter = MissingPixelsFilter.of(fit.filter()).withAlpha(AlphaWeights.PLANE);
        return fit.moves() ? scope.own(filter.alphaOfResult(withPlane(fit, alpha))) : alpha;
    }

    private Metadata meaningOf(List<Image> results, Fit fit, boolean hasHoles) {
        Metadata before = page.metadata();
        PixelType type = results.get(0).type();
        Metadata after = fit.survey()
                .movement()
                .map(movement -> page.with(results, null, movement))
                .orElseGet(() -> page.with(results, null))
                .metadata();
        after = ColourSpaces.after(fit.survey().steps(), after);
        if (!keepsWhite) {
            after = after.withWhite(null).withDisplayTable(null);
        }
        for (Aspect aspect : Aspect.values()) {
            if (!UNNOTED.contains(aspect) && aspect.isIn(before) && !aspect.isIn(after)) {
                notes.accept("The steps outdate " + aspect + ", which is left out.");
            }
        }
        if (noData.isEmpty() || (!hasHoles && !noData.containsKey(0))) {
            return after;
        }
        int owner = noData.firstKey();
        double value = withNoData(fit)
                .noDataOfResult(fit.images().get(owner).type(), type)
                .orElse(requireNonNull(noData.get(owner)));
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
        double mark = metadata.noData().orElse(Double.NaN);
        Picture picture = Picture.of(image);
        boolean lowered = false;
        for (int i = 0; i < picture.sampleCount(); i++) {
            if (!isAlpha(picture, i) && picture.sample(i) > white && picture.sample(i) != mark) {
                picture.setSample(i, white == mark ? white - 1 : white);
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
            plane = planeAfter(fit, alpha);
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
