package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import filtersmith.internal.stream.TileLimits;
import filtersmith.internal.stream.TileSink;
import filtersmith.internal.stream.TileSource;
import filtersmith.internal.stream.Tiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A graph over images that are nowhere in memory as a whole, and are read by region. It computes any part of its results,
 * equal to that part of the result in one piece, and reads only what that part needs.
 *
 * <pre>{@code
 * Image outline = Image.outline(PixelType.U16, Layout.C1, 40_000, 30_000, device);
 * try (TiledRun<Image> run = tiled.open(List.of(outline, outline), List.of(before, after))) {
 *     run.write((x, y, parts) -> target.write(x, y, parts.get(0)));
 * }
 * }</pre>
 *
 * <p>Measurements take passes of their own, which are made at first need and remembered. Many machines can share them instead:
 * each opens the same graph, {@linkplain #measure measures} some regions, and {@linkplain #learn learns} the merged parts.
 *
 * <p>Sources are called one at a time, and so is a sink, on other threads, while the devices filter. What they throw comes out as
 * it is, and an interrupt as an {@link InterruptedIOException}; the run can be used again afterwards. Calls from several
 * threads take turns.
 *
 * @param <O> the graph's result
 */
public final class TiledRun<O> implements AutoCloseable {
    /** Receives all the results that are images, part by part. */
    @FunctionalInterface
    public interface Sinks {
        /** Takes each result's pixels from (x, y) on. Each comes once, and the parts are freed when this returns. */
        void write(int x, int y, List<Image> parts) throws IOException;
    }

    private interface Call<T> {
        T run() throws IOException;
    }

    private final List<Device> devices;
    private final Recording recording;
    private final Tiles tiles;
    private final List<Image> outlines;

    private final ReentrantLock turn = new ReentrantLock();
    private final Object reading = new Object();
    private final Object writing;
    /** The threads that are within a source, a sink or the listener, and would wait for themselves if they called the run. */
    private final Set<Thread> borrowers = ConcurrentHashMap.newKeySet();

    private boolean closed;

    /**
     * @param recorder records the graph on inputs that lie like these
     */
    TiledRun(
            TileSettings settings,
            List<? extends Image> inputs,
            List<? extends TiledFilter.Source> sources,
            Function<List<View>, Recording> recorder,
            TileLimits.Use use) {
        if (sources.size() != inputs.size()) {
            throw new IllegalArgumentException(
                    "The input has " + inputs.size() + " images, but the list of sources has " + sources.size()
                            + ". Give one source for each image, in their order.");
        }
        devices = settings.devices();
        writing = use == TileLimits.Use.STREAM ? reading : new Object();
        List<TileSource> readers = sources.stream().map(this::readerOf).toList();
        recording = recorder.apply(
                inputs.stream().map(input -> View.outline(input.shape())).toList());
        try {
            tiles = settings.withProgress(guarded(settings.progress())).start(recording, readers, use);
        } catch (RuntimeException | Error e) {
            recording.close();
            throw e;
        }
        outlines = tiles.images().stream()
                .map(image -> Image.outline(image.shape(), settings.first()))
                .toList();
    }

    /** Returns the {@linkplain Image#outline outline} of each result that is an image, in their order. */
    public List<Image> outlines() {
        return outlines;
    }

    /**
     * Computes all the results that are images, row of tiles after row.
     *
     * @throws IllegalStateException if there are none, or their sizes differ
     */
    public void write(Sinks sink) throws IOException {
        Size size = sizeOfImages();
        write(new Region(0, 0, size.width(), size.height()), sink);
    }

    /** Computes one region of them. The sink's x and y count in the whole image. */
    public void write(Region region, Sinks sink) throws IOException {
        Area area = areaOf(region, sizeOfImages());
        TileSink writer = writerOf(requireNonNull(sink, "sink"));
        inTurn(() -> {
            tiles.deliverAll(area, writer);
            return this;
        });
    }

    /** Computes a region of one of the {@link #outlines}, whatever sizes the others have. */
    public void write(int result, Region region, TiledFilter.Sink sink) throws IOException {
        Area area = areaOf(region, outlines.get(result).size());
        requireNonNull(sink, "sink");
        TileSink writer = writerOf((x, y, parts) -> sink.write(x, y, parts.get(0)));
        inTurn(() -> {
            tiles.deliver(result, area, null, writer);
            return this;
        });
    }

    /** Returns what the graph returns, with its measurements of the whole images, and with outlines for its images. */
    public O results() throws IOException {
        return inTurn(() -> recording.<O>bundleWith(outlines, HeldTally.onHeap(tiles.tallies(), devices.get(0))));
    }

    /** Returns the size that each measuring pass goes over, in their order. They depend on no device or budget. */
    public List<Size> passes() {
        return tiles.passes();
    }

    /** Returns the size of the first pass that has been neither made nor learnt, if there is one. */
    public Optional<Size> nextPass() {
        takeTurn();
        try {
            return passes().stream().skip(tiles.knownPasses()).findFirst();
        } finally {
            turn.unlock();
        }
    }

    /**
     * Makes the {@linkplain #nextPass next pass} over one region, and remembers nothing of it. Places count in the whole image.
     *
     * @throws IllegalStateException if all passes are known
     */
    public PartialMeasurements measure(Region region) throws IOException {
        return inTurn(() -> new PartialMeasurements(tiles.measure(areaOf(region, unknownPass()))));
    }

    /**
     * Takes the merged parts of the {@linkplain #nextPass next pass}, in place of making it.
     *
     * @throws IllegalArgumentException if they are of another pass, or cover more or fewer pixels than it has
     */
    public void learn(PartialMeasurements merged) {
        takeTurn();
        try {
            checkOpen();
            unknownPass();
            tiles.learn(merged.tallies());
        } finally {
            turn.unlock();
        }
    }

    /** Frees what it holds, once a call that is under way has returned. Measurements that it gave stay readable. */
    @Override
    public void close() {
        takeTurn();
        try {
            if (!closed) {
                closed = true;
                tiles.close();
                recording.close();
            }
        } finally {
            turn.unlock();
        }
    }

    private Size unknownPass() {
        return nextPass()
                .orElseThrow(() -> new IllegalStateException("All " + passes().size()
                        + " measuring passes of this run are known. Go on with write or results."));
    }

    private Size sizeOfImages() {
        if (outlines.stream().map(Image::size).distinct().count() != 1) {
            throw new IllegalStateException(
                    outlines.isEmpty()
                            ? "The graph gives no image to write. Call results() for its measurements."
                            : "The results differ in size: " + outlines + ". Write each by its index.");
        }
        return outlines.get(0).size();
    }

    private static Area areaOf(Region region, Size whole) {
        Area area = new Area(0, 0, region.width(), region.height()).moved(region.x(), region.y());
        if (region.width() < 1
                || region.height() < 1
                || !new Area(0, 0, whole.width(), whole.height()).contains(area)) {
            throw new IllegalArgumentException("The region of " + region + " does not fit the " + whole
                    + " image. A region has at least one pixel, and lies wholly inside.");
        }
        return area;
    }

    private <T> T inTurn(Call<T> call) throws IOException {
        checkNotBorrowing();
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The thread was interrupted before it streamed tiles.");
        }
        try {
            checkOpen();
            return call.run();
        } finally {
            turn.unlock();
        }
    }

    private void takeTurn() {
        checkNotBorrowing();
        turn.lock();
    }

    private void checkNotBorrowing() {
        if (borrowers.contains(Thread.currentThread())) {
            throw new IllegalStateException(
                    "A source, sink or listener cannot call the run that is calling it. Make that call before or afterwards.");
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The run is closed. Close it after its last use.");
        }
    }

    private Consumer<TileProgress> guarded(Consumer<TileProgress> listener) {
        return progress -> {
            borrowers.add(Thread.currentThread());
            try {
                listener.accept(progress);
            } finally {
                borrowers.remove(Thread.currentThread());
            }
        };
    }

    private TileSource readerOf(TiledFilter.Source source) {
        requireNonNull(source, "source");
        Sinks filler = (x, y, parts) -> source.read(x, y, parts.get(0));
        return (x, y, backend, tile) -> lend(reading, filler, x, y, backend, List.of(tile));
    }

    private TileSink writerOf(Sinks sink) {
        return (x, y, backend, results) -> lend(writing, sink, x, y, backend, results);
    }

    /** Shows tiles to the caller's code as images, which are closed afterwards. */
    private void lend(Object lock, Sinks borrower, int x, int y, Backend backend, List<View> views) throws IOException {
        Allocation loan = new Allocation(devices.get(Device.backends(devices).indexOf(backend)), Memory.NONE);
        List<Image> parts = views.stream()
                .<Image>map(view -> TypedImages.create(loan, view, false))
                .toList();
        borrowers.add(Thread.currentThread());
        try {
            synchronized (lock) {
                borrower.write(x, y, parts);
            }
        } finally {
            borrowers.remove(Thread.currentThread());
            loan.close();
        }
    }
}
