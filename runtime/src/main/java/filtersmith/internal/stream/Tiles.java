package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Tally;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a graph tile by tile, errand after errand, on several devices. */
public final class Tiles {
    /** Stands for a budget that each device works out. */
    public static final long HALF_OF_FREE = 0;

    private final List<Backend> devices;
    private final long budget;
    private final int longestSide;
    private final boolean streams;
    private final Cancellation cancellation = Cancellation.current();

    /** What is done with each tile. */
    private interface TileWork {
        void run(TileWorker worker, Area tile) throws IOException;
    }

    /** Takes an even {@code longestSide} for the tiles, or {@link Integer#MAX_VALUE}. */
    public Tiles(List<Backend> devices, long budget, int longestSide, boolean streams) {
        this.devices = devices;
        this.budget = budget;
        this.longestSide = longestSide;
        this.streams = streams;
    }

    /**
     * Takes a reader for each of the graph's inputs, and a sink for each result that is an image. Returns the tally of
     * each measurement by its id.
     *
     * @param existing the pixels of the one result, if the caller gave them; an AC4 image keeps their alpha
     */
    public Map<Integer, Tally> run(Dataflow flow, List<Parts> inputs, @Nullable Parts existing, List<Parts> sinks)
            throws IOException {
        List<Errand> errands = Errands.of(flow, devices, budget, longestSide);
        Iterator<Parts> nextSink = sinks.iterator();
        try (Finished finished = new Finished(flow, inputs)) {
            for (int i = 0; i < errands.size(); i++) {
                if (errands.get(i) instanceof Errand.InTiles errand) {
                    // Taken first, since an input that is to be held must still be read from the caller.
                    Map<Integer, Parts> sources = finished.readers();
                    spread(
                            errand,
                            sources,
                            switch (errand.purpose()) {
                                case HOLD ->
                                    filtering(
                                            null, finished.hold(errand.targets().get(0), errand.area()));
                                case MEASURE -> measuring(errand.targets(), finished);
                                case DELIVER -> filtering(existing, nextSink.next());
                            });
                } else if (errands.get(i) instanceof Errand.InOnePiece errand) {
                    cancellation.run(() -> finished.run(errand.pass(), errand.device()));
                }
                finished.keepOnlyFor(errands.subList(i + 1, errands.size()));
            }
            return finished.tallies();
        }
    }

    private static TileWork filtering(@Nullable Parts existing, Parts sink) {
        return (worker, tile) -> worker.filter(tile, existing, sink);
    }

    private static TileWork measuring(List<Node> measurements, Finished finished) {
        return (worker, tile) -> {
            List<Tally> parts = worker.measure(tile);
            for (int i = 0; i < parts.size(); i++) {
                finished.merge(measurements.get(i), parts.get(i));
            }
        };
    }

    /** Each device takes the next tile when it is free, so a faster one does more. */
    @SuppressWarnings("FutureReturnValueIgnored") // failures are collected, and closing waits
    private void spread(Errand.InTiles errand, Map<Integer, Parts> sources, TileWork work) throws IOException {
        Area whole = errand.area();
        TileSize size = errand.size();
        // Tiles start on whole pixels of any half-size input.
        Area first = new Area(0, 0, size.width(), size.height()).moved(whole.left() & ~1L, whole.top() & ~1L);
        long columns = (whole.right() - first.left() - 1) / size.width() + 1;
        long count = columns * ((whole.bottom() - first.top() - 1) / size.height() + 1);
        AtomicLong next = new AtomicLong();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        try (Workers workers = new Workers("filtersmith-tiles", devices.size(), cancellation)) {
            for (TileBudget own : errand.budgets()) {
                Backend device = own.backend();
                workers.start(() -> {
                    try (TileWorker worker = new TileWorker(device, errand.visit(), sources)) {
                        for (long n; failure.get() == null && (n = next.getAndIncrement()) < count; ) {
                            cancellation.check();
                            Area tile = first.moved(n % columns * size.width(), n / columns * size.height());
                            for (Area part : own.split(tile.within(whole))) {
                                work.run(worker, part);
                            }
                        }
                    } catch (Exception | Error e) {
                        // Other JVM languages throw any checked exception, and to lose one would leave tiles undone.
                        failure.compareAndSet(null, e);
                    }
                    return device;
                });
            }
            if (streams) {
                workers.finish(() -> failure.compareAndSet(
                        null, new InterruptedIOException("The thread was interrupted while it streamed tiles.")));
            }
        }
        rethrow(failure.get());
    }

    private static void rethrow(@Nullable Throwable failure) throws IOException {
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        } else if (failure != null) {
            throw new IOException(failure);
        }
    }
}
