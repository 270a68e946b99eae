package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.io.AlphaRule;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.SampleKind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The steps of one command, with what they run on.
 *
 * @param border that of all steps, or empty for each step's own
 */
public record Pipeline(List<Step> steps, Optional<Border> border, AlphaRule alpha, Device device) {
    /** Takes over the first input's page, and returns one that the caller closes. */
    public Page apply(Page page, List<Page> further, Consumer<String> notes) {
        if (!changesPages()) {
            return page;
        }
        try (page) {
            return filtered(page, further, notes);
        }
    }

    public boolean changesPages() {
        return !steps.isEmpty() || alpha == AlphaRule.DROP;
    }

    /** Returns a new page, which the caller closes. Labels and distances are looked at before they lose their type. */
    public Page filtered(Page page, List<Page> further, Consumer<String> notes) {
        boolean numbered = false;
        for (int index = 0; index < steps.size(); index++) {
            Optional<PixelType> narrow = steps.get(index).keepsValuesIn().filter(PixelType::isInteger);
            if (numbered && narrow.isPresent()) {
                try (Page wide = with(steps.subList(0, index)).filtered(page, further, notes)) {
                    ConvertAdvice.checkRoom(wide, narrow.get(), notes);
                    return with(steps.subList(index, steps.size())).filtered(wide, List.of(), notes);
                }
            }
            numbered |= steps.get(index).gives() != SampleKind.TONES;
        }
        OptionalInt band = pickedBand(page);
        if (band.isEmpty()) {
            List<Page> pages = Stream.concat(Stream.of(page), further.stream()).toList();
            return filterFor(pages).apply(pages, notes);
        }
        try (Page chosen = page.with(band(page, band.getAsInt()))) {
            return afterFirst().filterFor(List.of(chosen)).apply(chosen, notes);
        }
    }

    /** A kernel sees at most four channels, so a first step that picks a band of a page that has more is not run. */
    OptionalInt pickedBand(Page page) {
        OptionalInt band = steps.isEmpty() || page.images().size() == 1
                ? OptionalInt.empty()
                : steps.get(0).band();
        int bands = page.images().stream().mapToInt(Pipeline::bandsOf).sum();
        if (band.isPresent() && band.getAsInt() >= bands) {
            throw new Failure("It has no band " + band.getAsInt() + ". Give an index from 0 to " + (bands - 1) + ".");
        }
        return band;
    }

    Pipeline afterFirst() {
        return with(steps.subList(1, steps.size()));
    }

    PageFilter filterFor(List<Page> pages) {
        return filter(given(pages), pages.get(0));
    }

    private Pipeline with(List<Step> others) {
        return new Pipeline(others, border, alpha, device);
    }

    public Pipeline withoutSteps() {
        return with(List.of());
    }

    /** Returns the steps that bring the input to where the result lies, and change nothing else. */
    public Pipeline onlyMoving() {
        return with(steps.stream().filter(Step::moves).toList());
    }

    /** Returns how many images the first step takes. */
    public int inputs() {
        return steps.isEmpty() ? 1 : steps.get(0).inputs();
    }

    /** Returns whether a step numbers objects or measures distances. */
    public boolean leavesTones() {
        return steps.stream().anyMatch(step -> step.gives() != SampleKind.TONES);
    }

    /** Returns whether a step takes earlier frames. */
    public boolean looksBack() {
        return steps.stream().anyMatch(Step::looksBack);
    }

    /** Says how each step that is repeated until it settles has fared. */
    public List<String> loopReports() {
        return steps.stream().flatMap(step -> step.loopReport().stream()).toList();
    }

    public boolean hasSteps() {
        return !steps.isEmpty();
    }

    /** Returns the steps as one filter for the frames of a video, or for their planes. */
    public ImageFilter forFrames(PixelType type, boolean rgb, boolean intoVideo) {
        return forFrames(steps, new Variant(type, rgb ? Layout.C3 : Layout.C1), intoVideo);
    }

    /** Returns the same for pictures that go with further inputs, of which these are the first pages. */
    public PageFilter forFrames(List<Page> further, boolean intoVideo) {
        List<Step> chosen = given(further);
        return PageFilter.choosing((type, layout) -> forFrames(chosen, new Variant(type, layout), intoVideo));
    }

    private List<Step> given(List<Page> pages) {
        return steps.stream().map(step -> step.given(pages)).toList();
    }

    private ImageFilter forFrames(List<Step> some, Variant frames, boolean intoVideo) {
        ImageFilter chain = Chains.of(some, border, frames, OptionalInt.empty());
        return intoVideo ? new CheckedForVideo(chain, frames, alpha == AlphaRule.DROP).asFilter() : chain;
    }

    private PageFilter filter(List<Step> some, Page page) {
        PageFilter filter = some.isEmpty()
                ? PageFilter.of(copy())
                : PageFilter.choosing((type, layout) -> Chains.of(
                        some, border, new Variant(type, layout), page.metadata().white()));
        return (some.stream().anyMatch(Step::setsRange) ? filter.withFullRange() : filter).withAlpha(alpha);
    }

    private static Image band(Page page, int index) {
        int first = bandsOf(page.images().get(0));
        return index < first && first > 1
                ? ExtractChannelFilter.of(index).run(page.images().get(0))
                : copy().run(page.images().get(index - first + 1));
    }

    private static int bandsOf(Image image) {
        return Math.min(3, image.layout().channels());
    }

    private static Graph<Image, Image> copy() {
        return Graph.of((Image in) -> in);
    }
}
