package filtersmith.internal.stream;

import filtersmith.internal.backend.Cancellation;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Threads that drive devices, and that have all ended once this is closed. */
final class Workers implements Executor, AutoCloseable {
    private final ExecutorService threads;
    private final Cancellation cancellation;

    Workers(String name, int count, Cancellation cancellation) {
        this.cancellation = cancellation;
        threads = Executors.newFixedThreadPool(count, task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
    }

    <T> Future<T> start(Supplier<T> work) {
        return threads.submit(() -> cancellation.get(work));
    }

    @Override
    public void execute(Runnable work) {
        threads.execute(() -> cancellation.run(work));
    }

    @Override
    public void close() {
        finish(() -> {});
    }

    /** Waits for the threads. An interrupt ends their long filter calls, but never reaches the user's code on them. */
    void finish(Runnable onInterrupt) {
        threads.shutdown();
        cancellation.await(() -> threads.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS), onInterrupt);
    }
}
