package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.Node;
import filtersmith.internal.stream.TileLimits;
import filtersmith.internal.stream.TileSink;
import filtersmith.internal.stream.Tiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs a graph that gives measurements, or several results, on images that are too large for a device. It works as a
 * {@link TiledFilter} does, and merges the tiles' parts of each measurement. Places count in the whole image.
 *
 * <pre>{@code
 * var bright = TiledGraph.of(BrightFilter.of(200).asGraph(), List.of(gpu)).apply(hugeImageOnCpu);
 * }</pre>
 *
 * @param <I> the graph's input
 * @param <O> its result
 */
public final class TiledGraph<I, O> {
    private final Graph<I, O> graph;
    private final TileSettings settings;

    private TiledGraph(Graph<I, O> graph, TileSettings settings) {
        this.graph = graph;
        this.settings = settings;
    }

    /** Returns the graph, spread over these devices, each of which spends at most half of its free memory. */
    public static <I, O> TiledGraph<I, O> of(Graph<I, O> graph, List<Device> devices) {
        return new TiledGraph<>(requireNonNull(graph, "graph"), TileSettings.on(devices));
    }

    /**
     * Returns this graph with a limit on the bytes that tiles, intermediates and bins take on each device. In a stream, it
     * also limits what is held whole on the heap.
     */
    public TiledGraph<I, O> withBudget(long bytes) {
        return new TiledGraph<>(graph, settings.withBudget(bytes));
    }

    /**
     * Returns this graph with tiles that are whole cells of a grid from (0, 0), such as a file's chunks. A sink's parts are cut
     * only at the edges of what it asked for.
     */
    public TiledGraph<I, O> withGrid(Size cell) {
        return new TiledGraph<>(graph, settings.withGrid(cell));
    }

    /** Returns this graph with tiles of at most so many rows, but of at least one cell of its grid, or else two rows. */
    public TiledGraph<I, O> withTallest(int rows) {
        return new TiledGraph<>(graph, settings.withTallest(rows));
    }

    /** Returns this graph with a listener, which gets one call at a time, on any thread. What it throws ends the work. */
    public TiledGraph<I, O> withProgress(Consumer<TileProgress> listener) {
        return new TiledGraph<>(graph, settings.withProgress(listener));
    }

    /** Returns this graph with tiles of at most an even number of pixels a side. */
    TiledGraph<I, O> withLongestSide(int side) {
        return new TiledGraph<>(graph, settings.withLongestSide(side));
    }

    /**
     * Runs the graph on images that may be on any devices. Images among the results are new, and lie on the first input's
     * device; the caller closes them.
     *
     * @throws IllegalArgumentException before any step runs, if one has no variant for what it would get
     */
    public O apply(I input) {
        if (Recording.current() != null) {
            // Within a graph, tiles are a matter for whoever runs that.
            return graph.apply(input);
        }
        List<Image> inputs = Bundles.imagesOf(graph, "takes", input);
        Device home = inputs.get(0).device();
        List<Image> images = new ArrayList<>();
        try (Recording recording = graph.record(input, settings.first(), Runner.viewsOf(graph, inputs));
                Tiles tiles = settings.onImages(recording, inputs)) {
            for (Node result : tiles.images()) {
                View pixels = Views.allocate(home.backend(), result.shape(), false);
                images.add(Image.owning(home, pixels));
                tiles.deliver(images.size() - 1, result.shape().area(), null, TileSink.into(home.backend(), pixels));
            }
            O results = recording.bundleWith(images, HeldTally.onHeap(tiles.tallies(), home));
            images.clear();
            return results;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            images.forEach(Image::close);
            Reference.reachabilityFence(inputs);
        }
    }

    /**
     * Measures an image that need not fit any memory, such as one in a file. The source may be called on other threads,
     * but never on two at once. It is asked for the image once for each measurement that waits for another.
     *
     * @throws IllegalArgumentException if the graph takes more than one image, or gives any
     * @throws java.io.InterruptedIOException if the thread is interrupted, once the source has returned
     */
    public O stream(PixelType type, Layout layout, int width, int height, TiledFilter.Source source)
            throws IOException {
        List<Image> input = List.of(Image.outline(type, layout, width, height, settings.first()));
        try (TiledRun<O> run = new TiledRun<>(
                settings,
                input,
                List.of(requireNonNull(source, "source")),
                views -> Recording.ofBundle(graph, graph::applyTo, settings.first(), views),
                TileLimits.Use.STREAM)) {
            if (!run.outlines().isEmpty()) {
                throw new IllegalArgumentException(graph + " gives an image, which has nowhere to go. Return only"
                        + " measurements, call open, or stream the image with a TiledFilter.");
            }
            return run.results();
        }
    }

    /**
     * Starts a run on images that need not fit any memory, and reads none of their pixels. The caller closes it.
     *
     * @param outlines the graph's input, whose images give only their sizes and variants; see {@link Image#outline}
     * @param sources one for each of those images, in their order
     * @throws IllegalArgumentException if a step has no variant for what it would get, or needs more than the budget
     */
    public TiledRun<O> open(I outlines, List<? extends TiledFilter.Source> sources) {
        List<Image> inputs = Bundles.imagesOf(graph, "takes", outlines);
        return new TiledRun<>(
                settings,
                inputs,
                sources,
                views -> graph.record(outlines, settings.first(), views),
                TileLimits.Use.OPEN);
    }

    @Override
    public String toString() {
        return graph + ", in tiles on " + settings.devices();
    }
}
