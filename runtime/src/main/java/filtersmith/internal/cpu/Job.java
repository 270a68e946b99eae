package filtersmith.internal.cpu;

import filtersmith.KernelFaultException;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.cpu.strip.Strip;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One call in progress. The caller and its helpers each take the next tile until none is left. */
final class Job {
    private static final Executor HELPERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "filtersmith-cpu");
        thread.setDaemon(true);
        return thread;
    });

    private final Call call;
    private final Tiling tiling;
    private final Cancellation cancellation = Cancellation.current();
    private final AtomicInteger nextTile = new AtomicInteger();
    private final Semaphore finishedTiles = new Semaphore(0);
    private volatile @Nullable Throwable failure;
    private int failedRow = Integer.MAX_VALUE;

    Job(Call call, Tiling tiling) {
        this.call = call;
        this.tiling = tiling;
    }

    void run() {
        try {
            for (int helper = 1; helper < tiling.threads(); helper++) {
                HELPERS.execute(() -> cancellation.run(this::work));
            }
        } finally {
            // No helper may still be writing once the call has ended, however it ends.
            cancellation.run(this::work);
            cancellation.await(() -> finishedTiles.acquire(tiling.tiles()), () -> {});
        }
        Throwable thrown = failure;
        if (thrown instanceof ArithmeticException || thrown instanceof IndexOutOfBoundsException) {
            // The author's own method throws again, now with their line in the stack trace.
            new PlainRows(call).filter(failedRow);
            throw new KernelFaultException(
                    call.binding().definition().name() + " failed in row " + (call.y() + failedRow) + ": "
                            + thrown.getMessage(),
                    thrown);
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        if (thrown != null) {
            throw (Error) thrown;
        }
    }

    private void work() {
        Strip strip = null;
        int stripLeft = 0;
        for (int tile = nextTile.getAndIncrement(); tile < tiling.tiles(); tile = nextTile.getAndIncrement()) {
            int left = tile / tiling.bands() * tiling.stripWidth();
            int top = tile % tiling.bands() * tiling.bandHeight();
            int bottom = top + Math.min(tiling.bandHeight(), call.output().height() - top);
            int y = top;
            try {
                for (; y < bottom && failure == null; y++) {
                    cancellation.check();
                    if (strip == null || stripLeft != left) {
                        strip = Strip.of(
                                call,
                                left,
                                Math.min(tiling.stripWidth(), call.output().width() - left));
                        stripLeft = left;
                    }
                    strip.filter(y);
                }
            } catch (RuntimeException | Error e) {
                fail(y, e);
            } finally {
                finishedTiles.release();
            }
        }
    }

    private synchronized void fail(int row, Throwable thrown) {
        if (row < failedRow) {
            failedRow = row;
            failure = thrown;
        }
    }
}
