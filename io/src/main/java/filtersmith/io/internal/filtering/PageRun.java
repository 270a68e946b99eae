package filtersmith.io.internal.filtering;

import filtersmith.FrameSequence;
import filtersmith.Image;
import filtersmith.filters.AlphaWeights;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.io.AlphaRule;
import filtersmith.io.Metadata;
import filtersmith.io.Movement;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;

/** One page, and any that go with it, on its way through a {@link PageFilter}. Closing it frees every image that the result does not hold. */
public final class PageRun implements AutoCloseable {
    private final List<Page> pages;
    private final Image first;
    private final PageFilter.Choice choice;
    private final AlphaRule rule;
    private final Consumer<String> notes;
    private final PageNoData noData;
    private final ResultMeaning meaning;
    private final Scope scope;

    public PageRun(
            List<Page> pages,
            PageFilter.Choice choice,
            AlphaRule rule,
            boolean keepsWhite,
            Scope scope,
            Consumer<String> notes) {
        this.scope = scope;
        this.pages = pages;
        this.first = pages.get(0).images().get(0);
        this.choice = choice;
        this.rule = rule;
        this.notes = notes;
        this.noData = new PageNoData(pages, scope, notes);
        this.meaning = new ResultMeaning(pages.get(0), keepsWhite, notes);
    }

    /** Takes whether the page has a place on the earth, where a corner that is filled with 0 would pass for data. */
    public Page result(boolean isMap) {
        PageAlpha own = PageAlpha.of(pages, rule, scope);
        Arrangement bands = Arrangement.of(pages, choice, rule, own.plane(), scope);
        Fit fit = bands.first();
        scope.check(fit.filter(), fit.images());
        PageAlpha alpha = isMap && fit.survey().leavesGaps() && own.plane() == null ? markingGaps(own) : own;
        alpha.noteIgnored(fit, notes);
        new FurtherPages(pages, scope).noteOtherGrids(fit.survey(), notes);
        boolean hasHoles = noData.isMetBy(fit);
        if (hasHoles && fit.filter() instanceof OncePerPage) {
            throw new IllegalArgumentException(OncePerPage.refusal("this page's no-data takes several"));
        }
        List<Image> results =
                FrameSequence.part(PageRun.class, () -> run(bands, alpha, hasHoles, OptionalDouble.empty()));
        DoubleFunction<List<Image>> marking =
                mark -> FrameSequence.partAgain(PageRun.class, () -> run(bands, alpha, true, OptionalDouble.of(mark)));
        Metadata metadata = noData.declaredIn(meaning.of(results, bands.fits()), results, fit, hasHoles);
        OptionalDouble free = hasHoles ? noData.freeValue(results, metadata, marking) : OptionalDouble.empty();
        if (free.isPresent()) {
            results = marking.apply(free.getAsDouble());
            metadata = metadata.withNoData(free.getAsDouble());
        }
        noData.noteChange(metadata, results.get(0).type(), free.isPresent());
        return finished(results, metadata, fit, alpha);
    }

    /** Returns whether the filter may keep things, and runs nothing. */
    public boolean mayKeep() {
        return arrangement().first().filter() instanceof OncePerPage;
    }

    public Movement movement() {
        return arrangement().first().survey().movement().orElse(Movement.none(first.size()));
    }

    /** Returns what the filter alone makes of each band, and reads no sample of pages that are streamed. */
    public List<Image> plainResults() {
        return arrangement().fits().stream()
                .map(fit -> scope.filtered(fit.filter(), fit.images(), false))
                .toList();
    }

    /** Throws if the scope cannot run the filter. */
    public void check() {
        Fit fit = arrangement().first();
        scope.check(fit.filter(), fit.images());
    }

    private Arrangement arrangement() {
        return Arrangement.of(
                pages, choice, rule, PageAlpha.of(pages, rule, scope).plane(), scope);
    }

    /** Gives a map a no-data value, or else an alpha. */
    private PageAlpha markingGaps(PageAlpha none) {
        if (noData.declare() || rule == AlphaRule.DROP) {
            return none;
        }
        notes.accept("The map has no value to spare for no-data, so alpha marks what lies outside it.");
        return none.with(scope.opaque(first));
    }

    private List<Image> run(Arrangement bands, PageAlpha alpha, boolean hasHoles, OptionalDouble mark) {
        boolean minds = hasHoles || alpha.weights(bands.first());
        List<Image> results = new ArrayList<>();
        for (Fit fit : bands.fits()) {
            if (minds) {
                MissingPixelsFilter filter =
                        hasHoles ? noData.minding(fit.filter()) : MissingPixelsFilter.of(fit.filter());
                AlphaWeights place = alpha.placeIn(fit, bands.packed());
                filter = (mark.isPresent() ? filter.withResultNoData(mark.getAsDouble()) : filter).withAlpha(place);
                // The weighted intermediates of a whole page would take some thirty times its size.
                results.add(scope.filtered(
                        filter, alpha.inputs(fit, place), !fit.survey().looksBack()));
            } else {
                results.add(scope.filtered(fit.filter(), fit.images(), false));
            }
        }
        return bands.unpacked(results, first, scope);
    }

    private Page finished(List<Image> results, Metadata metadata, Fit fit, PageAlpha alpha) {
        Page result = alpha.joinedTo(
                results.stream()
                        .map(image -> meaning.saturated(image, metadata, scope))
                        .toList(),
                metadata,
                fit);
        result.images().forEach(scope::release);
        result.alpha().ifPresent(scope::release);
        return result;
    }

    @Override
    public void close() {
        scope.close();
    }
}
