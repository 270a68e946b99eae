package filtersmith.internal.cuda.compile;

import static com.google.common.truth.Truth.assertThat;

import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

    /** Returns the most that ran at its start or its end. */
    private int work() {
        int atStart = running.incrementAndGet();
        LockSupport.parkNanos(500_000);
        return Math.max(atStart, running.getAndDecrement());
    }
}
