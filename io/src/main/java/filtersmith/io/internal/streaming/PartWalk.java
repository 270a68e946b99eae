package filtersmith.io.internal.streaming;

import static java.util.Objects.requireNonNull;

import filtersmith.BudgetException;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PartialMeasurements;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.TileProgress;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.TiledRun;
import filtersmith.io.Streaming;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Computes images of one size that have no pixels, part by part. All the filters that they need make one graph. */
final class PartWalk {
    /** Flatter tiles would be mostly halo. */
    private static final int LEAST_ROWS = 64;

    private final Map<Image, SampleOrigin> origins;
    private final List<Image> wanted;
    private final Streaming streaming;
    private final CellCache cache;
    private final List<Image> filtered = new ArrayList<>();
    private final List<Image> inputs = new ArrayList<>();

    /** Its measuring passes so far, which walks of the same filters share. */
    private final List<PartialMeasurements> known;

    PartWalk(
            Map<Image, SampleOrigin> origins,
            List<Image> wanted,
            Streaming streaming,
            CellCache cache,
            Map<List<Image>, List<PartialMeasurements>> measured) {
        this.origins = origins;
        this.wanted = wanted;
        this.streaming = streaming;
        this.cache = cache;
        wanted.forEach(this::findFilters);
        this.known = measured.computeIfAbsent(List.copyOf(filtered), none -> new CopyOnWriteArrayList<>());
    }

    private void findFilters(Image image) {
        SampleOrigin origin = origins.get(image);
        if (origin == null) {
            throw new IllegalArgumentException("The " + image + " stands for no raster here.");
        }
        if (origin instanceof SampleOrigin.PixelWork derived) {
            derived.sources().forEach(this::findFilters);
        } else if (origin instanceof SampleOrigin.Filtering step && !filtered.contains(image)) {
            filtered.add(image);
            step.inputs().stream().filter(input -> !inputs.contains(input)).forEach(inputs::add);
        }
    }

    /** Throws if a step needs more of an image at once than the budget holds. */
    void check() {
        if (!filtered.isEmpty()) {
            open(Optional.empty(), done -> {}).close();
        }
    }

    /** Learns the answers to the graph's measuring passes, and throws an {@link OpenPass} at the first that has none. */
    void replay(Iterator<byte[]> answers) {
        if (!filtered.isEmpty()) {
            replay(answers, () -> open(Optional.empty(), done -> {}), known);
        }
    }

    /** Takes what opens a run that has learnt all that is known. */
    private static void replay(
            Iterator<byte[]> answers, Supplier<TiledRun<?>> opening, List<PartialMeasurements> known) {
        try (TiledRun<?> run = opening.get()) {
            for (Size area : run.passes().subList(known.size(), run.passes().size())) {
                if (!answers.hasNext()) {
                    throw new OpenPass(
                            area,
                            part -> measure(opening, part),
                            (one, other) -> PartialMeasurements.fromBytes(one)
                                    .merge(PartialMeasurements.fromBytes(other))
                                    .toBytes());
                }
                PartialMeasurements next = PartialMeasurements.fromBytes(answers.next());
                run.learn(next);
                known.add(next);
            }
        }
    }

    private static byte[] measure(Supplier<TiledRun<?>> opening, Region part) throws IOException {
        try (TiledRun<?> run = opening.get()) {
            return run.measure(part).toBytes();
        }
    }

    /** Gives the parts of all images together, as whole cells of any grid. */
    void forEach(Region area, Optional<Size> grid, ReadAhead.PartTaker<List<Picture>> taker) throws IOException {
        if (filtered.isEmpty()) {
            long pixelBytes = wanted.stream()
                    .mapToLong(image ->
                            (long) image.layout().channels() * image.type().bytes())
                    .sum();
            long pixels = new Budget(streaming.budget()).part() / pixelBytes;
            ReadAhead.walk(
                    area, grid.orElse(new Size(1, 1)), pixels, region -> pictures(wanted, region, List.of()), taker);
            return;
        }
        finishMeasuring(grid);
        try (TiledRun<List<Image>> run = open(grid, done -> {})) {
            run.write(area, (x, y, parts) -> {
                Region region =
                        new Region(x, y, parts.get(0).width(), parts.get(0).height());
                taker.take(region, pictures(wanted, region, parts));
            });
        }
    }

    /** With the grid, a cell that is too large is refused before the passes. */
    private void finishMeasuring(Optional<Size> grid) throws IOException {
        synchronized (known) {
            try (TiledRun<List<Image>> run = open(grid, this::report)) {
                for (Size area : run.passes().subList(known.size(), run.passes().size())) {
                    PartialMeasurements whole = run.measure(new Region(0, 0, area.width(), area.height()));
                    run.learn(whole);
                    known.add(whole);
                }
            }
        }
    }

    /** Runs a graph of measurements on the images, which no filter made. It makes the passes, unless others answer them. */
    <O> O measure(Graph.Body<List<Image>, O> body, Optional<Iterator<byte[]>> answers) throws IOException {
        TiledGraph<List<Image>, O> graph = tiled(Graph.of(body)).withProgress(this::report);
        List<PartialMeasurements> learnt = new ArrayList<>();
        Supplier<TiledRun<O>> opening = () -> open(graph, wanted, learnt);
        answers.ifPresent(given -> replay(given, opening::get, learnt));
        try (TiledRun<O> run = opening.get()) {
            return run.results();
        }
    }

    private void report(TileProgress progress) {
        streaming.progress().reached((double) progress.done() / (double) progress.pixels(), false);
    }

    @SuppressWarnings("serial") // The graph never leaves this machine.
    private TiledRun<List<Image>> open(Optional<Size> grid, Consumer<TileProgress> progress) {
        TiledGraph<List<Image>, List<Image>> graph = tiled(Graph.of((List<Image> given) -> filtered.stream()
                        .map(image -> (SampleOrigin.Filtering) requireNonNull(origins.get(image)))
                        .map(step -> step.filter()
                                .run(step.inputs().stream()
                                        .map(input -> given.get(inputs.indexOf(input)))
                                        .toList()))
                        .toList()))
                .withProgress(progress);
        return open(grid.map(graph::withGrid).orElse(graph), inputs, known);
    }

    private <O> TiledRun<O> open(
            TiledGraph<List<Image>, O> graph, List<Image> images, List<PartialMeasurements> learnt) {
        try {
            TiledRun<O> run = graph.open(images, sourcesOf(images));
            learnt.forEach(run::learn);
            return run;
        } catch (BudgetException tight) {
            Budget budget = new Budget(streaming.budget());
            // Within the share, it is a GPU's free memory that is short.
            throw tight.needed() > budget.tiles() ? budget.refusal(tight) : tight;
        }
    }

    private <O> TiledGraph<List<Image>, O> tiled(Graph<List<Image>, O> graph) {
        Device device = streaming.device();
        long bytes = new Budget(streaming.budget()).tiles();
        return TiledGraph.of(graph, List.of(device))
                .withBudget(device.isGpu() ? Math.min(bytes, device.freeBytes() / 2) : bytes)
                .withTallest(Math.max(LEAST_ROWS, cache.tallest()));
    }

    private List<TiledFilter.Source> sourcesOf(List<Image> images) {
        return images.stream()
                .<TiledFilter.Source>map(image -> (x, y, part) ->
                        part.copyFrom(picture(image, new Region(x, y, part.width(), part.height()), List.of())
                                .bytes()))
                .toList();
    }

    private List<Picture> pictures(List<Image> images, Region region, List<Image> results) throws IOException {
        List<Picture> pictures = new ArrayList<>();
        for (Image image : images) {
            pictures.add(picture(image, region, results));
        }
        return pictures;
    }

    /** Takes what the filters made of the region, if the image needs that. */
    private Picture picture(Image image, Region region, List<Image> results) throws IOException {
        SampleOrigin origin = origins.get(image);
        if (origin instanceof SampleOrigin.Layer layer) {
            return layer.cells().read(region, layer.index());
        }
        return origin instanceof SampleOrigin.PixelWork derived
                ? derived.work().apply(pictures(derived.sources(), region, results))
                : Picture.of(results.get(filtered.indexOf(image)));
    }
}
