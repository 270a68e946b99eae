package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.stream.TileLimits;
import filtersmith.internal.stream.TileSink;
import filtersmith.internal.stream.TileSource;
import filtersmith.internal.stream.Tiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Filters images that are too large for a device, in overlapping tiles, with the same result as in one piece. The images
 * stay where they are, usually on the CPU, and only tiles go to the working devices.
 *
 * <pre>{@code
 * Image result = TiledFilter.of(blur.then(sharpen), List.of(gpu)).withBudget(256 << 20).run(hugeImageOnCpu);
 * }</pre>
 *
 * <p>A sampler without {@link Reads} may read anywhere, so its image must fit a device whole. Floating-point {@code sum()} and {@code
 * sumOfSquares()} over large masks may round differently in a tile, within their usual bounds. A graph that
 * measures an image before it filters it goes over the tiles twice. For one that gives numbers, see {@link TiledGraph}.
 */
public final class TiledFilter implements ImageFilter {
    /** Supplies the parts of an image that is nowhere in memory as a whole. */
    @FunctionalInterface
    public interface Source {
        /** Fills {@code part} with the pixels from (x, y) on. Parts overlap, and lie wholly inside the image. */
        void read(int x, int y, Image part) throws IOException;
    }

    /** Receives a result part by part. */
    @FunctionalInterface
    public interface Sink {
        /** Takes the pixels from (x, y) on. Each comes once, and {@code part} is freed when this returns. */
        void write(int x, int y, Image part) throws IOException;
    }

    private final ImageFilter filter;
    private final TileSettings settings;

    private TiledFilter(ImageFilter filter, TileSettings settings) {
        this.filter = filter;
        this.settings = settings;
    }

    private static void checkKnown(ImageFilter filter) {
        for (ImageFilter step : filter instanceof Chain chain ? chain.steps() : List.of(filter)) {
            if (!Recording.knows(step)) {
                throw new IllegalArgumentException(
                        step + " cannot run in tiles, because it is unknown how far it reads."
                                + " Write it as a @Filter class or a Graph, or run it by itself.");
            }
        }
    }

    /**
     * Returns the filter, spread over these devices, each of which spends at most half of its free memory. Unlike other
     * filters, it works only while they are open.
     *
     * @throws IllegalArgumentException if some step is a user's own {@link ImageFilter}, whose reach is unknown
     */
    public static TiledFilter of(ImageFilter filter, List<Device> devices) {
        checkKnown(requireNonNull(filter, "filter"));
        return new TiledFilter(filter, TileSettings.on(devices));
    }

    /**
     * Returns this filter with a limit on the bytes that tiles and their intermediates take on each device. In a run that
     * you {@link #open}, it also limits what is held whole on the heap.
     */
    public TiledFilter withBudget(long bytes) {
        return new TiledFilter(filter, settings.withBudget(bytes));
    }

    /**
     * Returns this filter with tiles that are whole cells of a grid from (0, 0), such as a file's chunks. A sink's parts are cut
     * only at the edges of what it asked for.
     */
    public TiledFilter withGrid(Size cell) {
        return new TiledFilter(filter, settings.withGrid(cell));
    }

    /** Returns this filter with tiles of at most so many rows, but of at least one cell of its grid, or else two rows. */
    public TiledFilter withTallest(int rows) {
        return new TiledFilter(filter, settings.withTallest(rows));
    }

    /** Returns this filter with a listener, which gets one call at a time, on any thread. What it throws ends the work. */
    public TiledFilter withProgress(Consumer<TileProgress> listener) {
        return new TiledFilter(filter, settings.withProgress(listener));
    }

    /** Returns this filter with tiles of at most an even number of pixels a side. */
    TiledFilter withLongestSide(int side) {
        return new TiledFilter(filter, settings.withLongestSide(side));
    }

    @Override
    public TiledFilter withBorder(Border border) {
        return new TiledFilter(filter.withBorder(border), settings);
    }

    @Override
    public Optional<Affine> toInput(List<? extends Image> inputs) {
        return filter.toInput(inputs);
    }

    /** Filters into a new image on the first input's device. The inputs may be on any devices. */
    @Override
    public Image run(List<? extends Image> inputs) {
        // Within a graph, tiles are a matter for whoever runs that.
        return Recording.current() != null ? filter.run(inputs) : inTiles(inputs, null);
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        inTiles(inputs, requireNonNull(output, "output"));
    }

    private Image inTiles(List<? extends Image> inputs, @Nullable Image output) {
        List<View> views = Runner.viewsOf(filter, inputs);
        View given = output == null ? null : output.writableView();
        Device home = (output == null ? inputs.get(0) : output).device();
        try (Recording recording = Recording.of(filter, settings.first(), views, given)) {
            // Later tiles still read the old pixels, so a result that replaces them must wait.
            boolean direct = given != null
                    && Stream.concat(
                                    views.stream(),
                                    recording.captured().stream().map(Captures.Captured::view))
                            .noneMatch(view ->
                                    Overlap.between(view.region(view.extent()).rows(), given.rows()));
            Shape shape = recording.flow().results().get(0).shape();
            Image result = output != null && direct
                    ? output
                    : Image.owning(home, Views.allocate(home.backend(), shape, false));
            boolean kept = direct;
            try (Tiles tiles = settings.onImages(recording, inputs)) {
                TileSource existing = given == null ? null : TileSource.of(home.backend(), given);
                tiles.deliver(0, shape.area(), existing, TileSink.into(home.backend(), result.openView()));
                if (output == null || direct) {
                    kept = true;
                    return result;
                }
                result.copyTo(output);
                return output;
            } finally {
                if (!kept) {
                    result.close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Reference.reachabilityFence(inputs);
        }
    }

    /**
     * Filters an image that need not fit any memory, such as one in a file. The source and the sink may be called on
     * other threads, but never two at once. Their parts lie on the working devices.
     *
     * @throws IllegalArgumentException before anything is read, if a step needs more than the budget
     * @throws java.io.InterruptedIOException if the thread is interrupted, once the source and the sink have returned
     */
    public void stream(PixelType type, Layout layout, int width, int height, Source source, Sink sink)
            throws IOException {
        requireNonNull(sink, "sink");
        List<Image> input = List.of(Image.outline(type, layout, width, height, settings.first()));
        try (TiledRun<Image> run = open(input, List.of(requireNonNull(source, "source")), TileLimits.Use.STREAM)) {
            run.write((x, y, parts) -> sink.write(x, y, parts.get(0)));
        }
    }

    /**
     * Starts a run on any number of inputs, as {@link TiledGraph#open} does. Unlike {@link #stream}, it reads and writes at
     * the same time.
     */
    public TiledRun<Image> open(List<? extends Image> outlines, List<? extends Source> sources) {
        return open(outlines, sources, TileLimits.Use.OPEN);
    }

    private TiledRun<Image> open(List<? extends Image> outlines, List<? extends Source> sources, TileLimits.Use use) {
        Runner.checkInputs(filter, outlines);
        return new TiledRun<>(
                settings,
                outlines,
                sources,
                views -> Recording.ofBundle(filter, filter::run, settings.first(), views),
                use);
    }

    @Override
    public String toString() {
        return filter + ", in tiles on " + settings.devices();
    }
}
