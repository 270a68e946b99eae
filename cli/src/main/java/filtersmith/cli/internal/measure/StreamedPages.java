package filtersmith.cli.internal.measure;

import static java.util.Objects.requireNonNull;

import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.RasterSteps;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Raster;
import filtersmith.io.RasterSamples;
import filtersmith.io.Streaming;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The pages without pixels that stand for the rasters of one measurement. */
final class StreamedPages implements Closeable {
    private final Streaming share;
    private final RasterSamples samples;
    private final Map<Page, Raster> rasters = new HashMap<>();

    /** The steps and the measurement run at once, so each has half of the budget. */
    StreamedPages(Streaming streaming, boolean hasSteps) {
        this.share =
                hasSteps ? streaming.withBudget(Math.max(Streaming.LEAST_BUDGET, streaming.budget() / 2)) : streaming;
        this.samples = new RasterSamples(share);
    }

    RasterSamples samples() {
        return samples;
    }

    Page pageOf(Raster raster) {
        Page page = samples.pageOf(raster);
        rasters.put(page, raster);
        return page;
    }

    Raster rasterOf(Page page) {
        return requireNonNull(rasters.get(page));
    }

    Page through(Pipeline steps, Page page, Metadata meaning, List<Page> further, Consumer<String> notes)
            throws IOException {
        List<Raster> all = Stream.concat(
                        Stream.of(rasterOf(page).with(meaning)),
                        further.stream().map(this::rasterOf))
                .toList();
        return pageOf(new RasterSteps(steps, share).apply(all, notes));
    }

    /** Returns how many whole rows of some pages may be in memory at once. */
    int rowsAtOnce(List<Page> pages) {
        long rowBytes = pages.stream()
                .map(page -> rasterOf(page).shape())
                .mapToLong(shape -> (long) shape.size().width() * shape.bands() * Double.BYTES)
                .sum();
        return (int) Math.max(1, Math.min(Integer.MAX_VALUE, share.budget() / 2) / rowBytes);
    }

    void reached(double done) {
        share.progress().reached(done, false);
    }

    @Override
    public void close() throws IOException {
        samples.close();
    }
}
