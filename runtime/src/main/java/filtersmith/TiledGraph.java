package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.stream.Parts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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

    /** Returns this graph with a limit on the bytes that tiles, intermediates and bins take on each device. */
    public TiledGraph<I, O> withBudget(long bytes) {
        return new TiledGraph<>(graph, settings.withBudget(bytes));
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
        try (Recording recording = graph.record(input, settings.first(), Runner.viewsOf(graph, inputs))) {
            List<Parts> sinks = new ArrayList<>();
            for (Node result : recording.flow().results()) {
                if (!result.measures()) {
                    View pixels = Views.allocate(home.backend(), result.shape(), false);
                    images.add(Image.owning(home, pixels));
                    sinks.add(Parts.writeTo(home.backend(), pixels));
                }
            }
            Map<Integer, Tally> tallies = settings.run(recording, TileSettings.readersOf(inputs), null, sinks, false);
            O results = recording.bundleWith(images, HeldTally.onHeap(tallies, home));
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
        List<View> whole = List.of(View.outline(Shape.checked(type, layout, width, height)));
        Parts reader = settings.oneAtATime(new Object(), requireNonNull(source, "source")::read);
        try (Recording recording = Recording.ofBundle(graph, graph::applyTo, settings.first(), whole)) {
            if (!recording.flow().results().get(0).measures()) {
                throw new IllegalArgumentException(graph + " gives an image, which has nowhere to go. Return only"
                        + " measurements, or stream the image with a TiledFilter.");
            }
            Map<Integer, Tally> tallies = settings.run(recording, List.of(reader), null, List.of(), true);
            return recording.bundleWith(List.of(), HeldTally.onHeap(tallies, settings.first()));
        }
    }

    @Override
    public String toString() {
        return graph + ", in tiles on " + settings.devices();
    }
}
