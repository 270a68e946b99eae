package filtersmith.io.internal.filtering;

import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;

/** The no-data values of the pages that go through a filter, and the one that its result gets. */
final class PageNoData {
    private final List<Page> pages;
    private final Scope scope;
    private final Consumer<String> notes;

    /** The value of each input that has one. */
    private final SortedMap<Integer, Double> values = new TreeMap<>();

    PageNoData(List<Page> pages, Scope scope, Consumer<String> notes) {
        this.scope = scope;
        this.pages = pages;
        this.notes = notes;
        for (int input = 0; input < pages.size(); input++) {
            OptionalDouble declared = pages.get(input).metadata().noData();
            if (declared.isPresent()) {
                values.put(input, declared.getAsDouble());
            }
        }
    }

    /** Gives the first page a value that it does not hold, unless it has one. Returns whether it has one now. */
    boolean declare() {
        if (values.containsKey(0)) {
            return true;
        }
        Page page = pages.get(0);
        PixelType type = page.images().get(0).type();
        (type.isInteger()
                        ? DoubleStream.of(type.lowest(), page.metadata().white().orElse(type.opaque()))
                        : DoubleStream.of(Double.NaN))
                .filter(value -> Double.isNaN(value) || !holds(page.images(), value))
                .findFirst()
                .ifPresent(value -> values.put(0, value));
        return values.containsKey(0);
    }

    /** Returns whether the filter may read a sample that holds no data. */
    boolean isMetBy(Fit fit) {
        return values.entrySet().stream()
                .anyMatch(input -> fit.meetsEmptiness()
                        || fit.survey().looksBack()
                        || fit.borderConstants().contains(input.getValue())
                        || holds(pages.get(input.getKey()).images(), input.getValue()));
    }

    MissingPixelsFilter minding(ImageFilter plain) {
        MissingPixelsFilter filter = MissingPixelsFilter.of(plain);
        for (Map.Entry<Integer, Double> input : values.entrySet()) {
            filter = filter.withNoData(input.getKey(), input.getValue());
        }
        return filter;
    }

    /** Returns the metadata with the value that the results have. */
    Metadata declaredIn(Metadata after, List<Image> results, Fit fit, boolean hasHoles) {
        if (values.isEmpty() || (!hasHoles && !values.containsKey(0))) {
            return after;
        }
        int owner = values.firstKey();
        double value = minding(fit.filter())
                .noDataOfResult(fit.images().get(owner).type(), results.get(0).type())
                .orElse(requireNonNull(values.get(owner)));
        if (!hasHoles && holds(results, value)) {
            notes.accept(
                    "No sample is missing, and some results have the no-data value, so that is no longer declared.");
            return after.withNoData(null);
        }
        return after.withNoData(value);
    }

    /**
     * Returns another no-data value, if valid results have the usual one and leave some other free.
     *
     * @param marking filters the page again, with the given value for what is missing
     */
    OptionalDouble freeValue(List<Image> results, Metadata metadata, DoubleFunction<List<Image>> marking) {
        double value = metadata.noData().orElseThrow();
        if (Double.isNaN(value)) {
            return OptionalDouble.empty();
        }
        double white = metadata.white().isPresent() ? metadata.white().getAsInt() : Double.POSITIVE_INFINITY;
        NoDataClash clash = new NoDataClash(scope, results, value, white);
        List<Image> unmoved = clash.unmoved(marking);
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

    void noteChange(Metadata after, PixelType type, boolean clashed) {
        if (after.noData().isPresent()
                && (clashed || !after.noData().equals(pages.get(0).metadata().noData()))) {
            notes.accept("In " + type.label() + ", the no-data value is "
                    + words(after.noData().getAsDouble(), type) + (clashed ? ", which no valid result has." : "."));
        }
    }

    private static String words(double value, PixelType type) {
        return type.isInteger() ? String.valueOf((int) value) : String.valueOf(value);
    }

    private boolean holds(List<Image> images, double value) {
        return scope.holds(images, MissingSamples.matching(value, images.get(0).type()));
    }
}
