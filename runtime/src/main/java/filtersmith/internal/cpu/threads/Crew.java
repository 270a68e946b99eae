package filtersmith.internal.cpu.threads;

import filtersmith.internal.backend.Cancellation;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbered parts of some work, of which the caller and its helpers each take the next until none is left. */
final class Crew {
    private static final Executor HELPERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "filtersmith-cpu");
        thread.setDaemon(true);
        return thread;
    });

    private final int parts;
    private final Supplier<IntConsumer> workers;
    private final Cancellation cancellation = Cancellation.current();
    private final AtomicInteger nextPart = new AtomicInteger();
    private final Semaphore finishedParts = new Semaphore(0);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private Crew(int parts, Supplier<IntConsumer> workers) {
        this.parts = parts;
        this.workers = workers;
    }

    /**
     * Does all parts, or throws what the first to fail threw.
     *
     * @param workers gives each thread what does its parts, and may keep buffers between them
     */
    static void run(int threads, int parts, Supplier<IntConsumer> workers) {
        new Crew(parts, workers).run(Math.min(threads, parts));
    }

    private void run(int threads) {
        try {
            for (int helper = 1; helper < threads; helper++) {
                HELPERS.execute(() -> cancellation.run(this::work));
            }
        } finally {
            // No helper may still be writing once the call has ended, however it ends.
            cancellation.run(this::work);
            cancellation.await(() -> finishedParts.acquire(parts), () -> {});
        }
        Throwable thrown = failure.get();
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        if (thrown != null) {
            throw (Error) thrown;
        }
    }

    private void work() {
        IntConsumer worker = null;
        for (int part = nextPart.getAndIncrement(); part < parts; part = nextPart.getAndIncrement()) {
            try {
                if (failure.get() == null) {
                    worker = worker == null ? workers.get() : worker;
                    worker.accept(part);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            } finally {
                finishedParts.release();
            }
        }
    }
}
