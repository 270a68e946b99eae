package filtersmith.cli.internal.steps;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.Raster;
import filtersmith.io.SampleKind;
import filtersmith.io.Streaming;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Takes pages of any size through the steps, tile by tile. */
public record RasterSteps(Pipeline pipeline, Streaming streaming) {
    /** A filter, and the pages that it takes. */
    public record Prepared(PageFilter filter, List<Raster> pages) {}

    /** Returns whether the pages should go this way, and refuses those that can go neither this way nor whole. */
    public boolean suit(List<Raster> pages, FileFormat output) throws IOException {
        if (pipeline.looksBack() || pipeline.leavesTones()) {
            String step = pipeline.steps().stream()
                    .filter(each -> each.looksBack() || each.gives() != SampleKind.TONES)
                    .findFirst()
                    .orElseThrow()
                    .name();
            checkWhole(pages, "The step " + step);
            return false;
        }
        Prepared prepared = prepare(pages);
        return prepared.filter.streams(prepared.pages, streaming, output);
    }

    /** Refuses pages that are too large for work that takes them whole. */
    public void checkWhole(List<Raster> pages, String work) {
        for (Raster page : pages) {
            if (!streaming.allowsWhole(page.shape().bytes())) {
                throw new Failure(
                        work + " needs the whole image, and " + page + " is too large for that. Make it smaller"
                                + " in a run of its own, as with crop or resize, or allow more memory with --budget and JAVA_OPTS=-Xmx.");
            }
        }
    }

    /** Returns the result, whose samples are computed as they are read. */
    public Raster apply(List<Raster> pages, Consumer<String> notes) throws IOException {
        if (!pipeline.changesPages()) {
            return pages.get(0).with(streaming);
        }
        Prepared prepared = prepare(pages);
        return prepared.filter.apply(prepared.pages, streaming, notes);
    }

    public Prepared prepare(List<Raster> pages) {
        List<Page> outlines =
                pages.stream().map(page -> page.outline(pipeline.device())).toList();
        OptionalInt band = pipeline.pickedBand(outlines.get(0));
        if (band.isEmpty()) {
            return new Prepared(pipeline.filterFor(outlines), pages);
        }
        Raster chosen = pages.get(0).band(band.getAsInt(), pipeline.device());
        return new Prepared(
                pipeline.afterFirst().filterFor(List.of(chosen.outline(pipeline.device()))), List.of(chosen));
    }
}
