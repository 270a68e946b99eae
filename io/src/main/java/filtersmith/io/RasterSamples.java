package filtersmith.io;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.filtering.MissingSamples;
import filtersmith.io.internal.streaming.TileScope;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Measures rasters tile by tile. It gives {@linkplain Image#outline images without pixels} that stand for their samples, and runs
 * graphs on those. It is for one thread.
 *
 * <pre>{@code
 * try (RasterSamples samples = new RasterSamples(Streaming.on(device))) {
 *     List<Image> bands = samples.validBands(samples.pageOf(raster));
 *     double mean = samples.measure(bands, in -> Statistics.of(in.get(0))).mean();
 * }
 * }</pre>
 */
public final class RasterSamples implements Closeable {
    /** Work on one part of an area. */
    @FunctionalInterface
    public interface Gathering<A> {
        /** Returns what the part holds. */
        A from(Region part) throws IOException;
    }

    private final TileScope scope;

    /** Reads nothing yet. */
    public RasterSamples(Streaming streaming) {
        this.scope = new TileScope(streaming, streaming.answers());
    }

    /** Returns a page that stands for a raster. */
    public Page pageOf(Raster raster) {
        return scope.pageOf(raster.host());
    }

    /** Returns the bands of such a page as {@link ValidSamples#bands} would. No-data and alpha take a pass, until each band lacks a sample. */
    public List<Image> validBands(Page page) throws IOException {
        return FileProblem.checked(() -> new MissingSamples(page).validBands(scope));
    }

    /** Returns whether such a page has no-data or wholly transparent pixels. */
    public boolean lacksSamples(Page page) throws IOException {
        return FileProblem.checked(() -> new MissingSamples(page).areThere(scope));
    }

    /** Runs a graph's method that gives only measurements, on images that this has given. Places count in the whole image. */
    public <O> O measure(List<Image> images, Graph.Body<List<Image>, O> body) throws IOException {
        return FileProblem.checked(() -> scope.measure(images, body));
    }

    /** Makes a pass that no graph can. Its one part is the whole area, unless a {@link RasterPlan} shares the pass out. */
    public <A extends Serializable> A gather(Size area, Gathering<A> parts, BinaryOperator<A> merging)
            throws IOException {
        return FileProblem.checked(() -> scope.gather(area, parts::from, merging));
    }

    @Override
    public void close() throws IOException {
        scope.clear();
    }
}
