package filtersmith.internal.cpu.threads;

import filtersmith.KernelFaultException;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.strip.Strip;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call in progress, whose threads walk down strips until all are done or a kernel faults. */
public final class Job {
    private final Call call;
    private final IntConsumer plainRow;
    private final Cancellation cancellation = Cancellation.current();
    private volatile @Nullable Throwable failure;
    private int failedRow = Integer.MAX_VALUE;

    /** Takes what runs the author's own method for a row. */
    public Job(Call call, IntConsumer plainRow) {
        this.call = call;
        this.plainRow = plainRow;
    }

    /** Does what {@link Crew#run} does, for workers that call {@link #walk}. */
    public void run(int threads, int parts, Supplier<IntConsumer> workers) {
        Crew.run(threads, parts, workers);
        Throwable thrown = failure;
        if (thrown instanceof ArithmeticException || thrown instanceof IndexOutOfBoundsException) {
            // The author's own method throws again, now with their line in the stack trace.
            plainRow.accept(failedRow);
            throw new KernelFaultException(
                    call.pass().names() + " failed in row " + (call.y() + failedRow) + ": " + thrown.getMessage(),
                    thrown);
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        if (thrown != null) {
            throw (Error) thrown;
        }
    }

    public void walk(Supplier<Strip> strips, int top, int bottom) {
        int y = top;
        try {
            for (Strip strip = null; y < bottom && failure == null; y++) {
                cancellation.check();
                strip = strip == null ? strips.get() : strip;
                strip.filter(y);
            }
        } catch (RuntimeException | Error e) {
            fail(y, e);
        }
    }

    private synchronized void fail(int row, Throwable thrown) {
        if (row < failedRow) {
            failedRow = row;
            failure = thrown;
        }
    }
}
