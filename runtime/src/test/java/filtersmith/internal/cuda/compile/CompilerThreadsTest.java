package filtersmith.internal.cuda.compile;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

final class CompilerThreadsTest {
    private final AtomicInteger running = new AtomicInteger();
    private final Set<Thread> introduced = ConcurrentHashMap.newKeySet();

    @Test
    void eachThreadIsIntroducedOnceAndAloneBeforeItCompiles() throws Exception {
        CompilerThreads threads = new CompilerThreads(4);
        Callable<Boolean> call = () -> threads.run(
                "library",
                () -> {
                    assertThat(work()).isEqualTo(1);
                    assertThat(introduced.add(Thread.currentThread())).isTrue();
                    return true;
                },
                () -> work() <= 4 && introduced.contains(Thread.currentThread()));
        ExecutorService callers = Executors.newFixedThreadPool(8);
        try {
            for (Future<Boolean> result : callers.invokeAll(Collections.nCopies(400, call))) {
                assertThat(result.get()).isTrue();
            }
        } finally {
            callers.shutdown();
        }
        assertThat(introduced.size()).isLessThan(100);
    }

    @Test
    void stoppingWaitsForWhatRunsAndRefusesTheRest() {
        CompilerThreads threads = new CompilerThreads(2);
        Semaphore started = new Semaphore(0);
        CompletableFuture<Integer> slow = CompletableFuture.supplyAsync(() -> threads.run("library", () -> 0, () -> {
            running.incrementAndGet();
            started.release();
            LockSupport.parkNanos(100_000_000);
            return running.decrementAndGet();
        }));
        started.acquireUninterruptibly();
        threads.stop();
        assertThat(running.get()).isEqualTo(0);
        assertThat(slow.join()).isEqualTo(0);
        assertThat(assertThrows(CompletionException.class, () -> threads.run("library", () -> 0, () -> 1)))
                .hasMessageThat()
                .contains("shutting down");
    }

    /** Returns the most that ran at its start or its end. */
    private int work() {
        int atStart = running.incrementAndGet();
        LockSupport.parkNanos(500_000);
        return Math.max(atStart, running.getAndDecrement());
    }
}
