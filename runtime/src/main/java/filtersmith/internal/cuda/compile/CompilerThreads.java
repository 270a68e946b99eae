package filtersmith.internal.cuda.compile;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * The threads on which NVRTC runs. A thread's first compilation adds it to a table that NVRTC never shrinks, and that
 * other compilations read without a lock. So threads are reused, and each compiles an empty program while no other runs.
 */
final class CompilerThreads {
    /** The compiler recurses deeply into long expressions, and a native stack overflow would end the process. */
    private static final long STACK_BYTES = 256L << 20;

    /** A fork-join pool replaces each thread that waits for the compiler, and would start hundreds of compilations. */
    private final Semaphore places;

    private final ReadWriteLock table = new ReentrantReadWriteLock(true);
    private final ThreadLocal<Set<String>> knownTo = ThreadLocal.withInitial(HashSet::new);
    private final Executor threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(null, task, "filtersmith-nvrtc", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    private volatile boolean stopped;

    CompilerThreads(int most) {
        places = new Semaphore(most, true);
    }

    /** Waits for the result, whatever interrupts. A failure comes as a CompletionException. */
    <T> T run(String library, Supplier<?> introduction, Supplier<T> compilation) {
        places.acquireUninterruptibly();
        try {
            Supplier<T> work = () -> {
                if (!knownTo.get().contains(library)) {
                    holding(table.writeLock(), introduction);
                    knownTo.get().add(library);
                }
                return holding(table.readLock(), compilation);
            };
            return CompletableFuture.supplyAsync(work, threads).join();
        } finally {
            places.release();
        }
    }

    /** Waits for the compilations under way, and refuses later ones. */
    void stop() {
        holding(table.writeLock(), () -> stopped = true);
    }

    private <T> T holding(Lock lock, Supplier<T> work) {
        lock.lock();
        try {
            if (stopped) {
                throw new IllegalStateException("The JVM is shutting down, so no new kernel can be compiled.");
            }
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
