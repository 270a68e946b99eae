package filtersmith.internal.stream;

import filtersmith.internal.backend.Cancellation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Goes once over the tiles of an errand. Each device takes the next tile when it has room, so a faster one does more. */
final class Sweep {
    private static final String THREADS = "filtersmith-tiles";

    private final TileLattice tiles;
    private final TileLimits limits;
    private final LongConsumer progress;
    private final Cancellation cancellation = Cancellation.current();
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private long done;

    interface Work {
        void run() throws IOException;
    }

    /** The listener learns how many pixels are done. */
    Sweep(TileLattice tiles, TileLimits limits, LongConsumer progress) {
        this.tiles = tiles;
        this.limits = limits;
        this.progress = progress;
    }

    /** Takes a budget for each device. It returns or throws only once all its threads have ended. */
    void run(List<TileBudget> budgets, Finished finished, @Nullable TileSource existing, TileSink sink)
            throws IOException {
        advance(0);
        if (budgets.size() == 1 && isInOwnPool()) {
            cancellation.run(() -> drive(budgets.get(0), false, finished, existing, sink));
            if (limits.streams() && Thread.currentThread().isInterrupted()) {
                throw interrupted();
            }
        } else {
            driveAside(budgets, finished, existing, sink);
        }
        rethrow(failure.get());
    }

    /** Whoever made the pool has said how many cores the work gets. The parallel streams of sources and sinks stay in it too. */
    private static boolean isInOwnPool() {
        return ForkJoinTask.inForkJoinPool() && !ForkJoinPool.commonPool().equals(ForkJoinTask.getPool());
    }

    private static InterruptedIOException interrupted() {
        return new InterruptedIOException("The thread was interrupted while it streamed tiles.");
    }

    private void driveAside(List<TileBudget> budgets, Finished finished, @Nullable TileSource existing, TileSink sink) {
        try (Workers workers = new Workers(THREADS, budgets.size(), cancellation)) {
            for (TileBudget budget : budgets) {
                workers.execute(() -> attempt(() -> drive(budget, limits.streams(), finished, existing, sink)));
            }
            if (limits.streams()) {
                workers.finish(() -> failure.compareAndSet(null, interrupted()));
            }
        }
    }

    private void drive(
            TileBudget budget, boolean overlaps, Finished finished, @Nullable TileSource existing, TileSink sink) {
        Executor here = Runnable::run;
        // A pool starts no thread until it gets work.
        try (Workers filtering = new Workers(THREADS, 1, cancellation);
                Workers writing = new Workers(THREADS, 1, cancellation);
                TileWorker worker = overlaps
                        ? new TileWorker(this, budget, finished, filtering, writing)
                        : new TileWorker(this, budget, finished, here, here)) {
            attempt(() -> {
                for (long n; goesOn() && (n = next.getAndIncrement()) < tiles.count(); ) {
                    for (TileBudget.Tile tile : budget.cut(tiles.tile(n))) {
                        cancellation.check();
                        worker.start(tile, existing, sink);
                    }
                }
            });
        }
    }

    int depth() {
        return limits.depth();
    }

    boolean goesOn() {
        return failure.get() == null;
    }

    /** Does some work unless other work has failed. The first failure is kept for the caller. */
    void attempt(Work work) {
        try {
            if (goesOn()) {
                work.run();
            }
        } catch (Exception | Error e) {
            // Other JVM languages throw any checked exception, and to lose one would leave tiles undone.
            failure.compareAndSet(null, e);
        }
    }

    synchronized void advance(long pixels) {
        done += pixels;
        progress.accept(done);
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
