package filtersmith.internal.backend;

import static java.util.Objects.requireNonNullElseGet;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets an interrupt end one of the user's calls, in all its passes and on all the threads that work for it. The call
 * gets a little time to finish first, so that short ones never fail.
 */
public final class Cancellation {
    private static final long GRACE_NANOS = 100_000_000;

    /** For a call that starts on an interrupted thread, as clean-up code does. It may have classes to load. */
    private static final long CLEAN_UP_NANOS = 1_000_000_000;

    private static final ThreadLocal<@Nullable Cancellation> CURRENT = new ThreadLocal<>();

    /** A wait that can be taken up again. */
    public interface Wait {
        void run() throws InterruptedException;
    }

    private final long grace = Thread.currentThread().isInterrupted() ? CLEAN_UP_NANOS : GRACE_NANOS;
    private volatile boolean interrupted;
    private volatile long deadline;

    private Cancellation() {}

    /** Returns that of the call for which this thread works, or else a new one. */
    public static Cancellation current() {
        return requireNonNullElseGet(CURRENT.get(), Cancellation::new);
    }

    /** Does a part of the call, during which this is the {@link #current} one. */
    public <T> T get(Supplier<T> work) {
        Cancellation outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    public void run(Runnable work) {
        get(() -> {
            work.run();
            return this;
        });
    }

    /** Throws if the call must end. It reads two fields, and leaves the thread's flag as it is. */
    public void check() {
        if (!interrupted && Thread.currentThread().isInterrupted()) {
            startGrace();
        }
        if (interrupted && System.nanoTime() - deadline > 0) {
            throw new CancellationException("The thread was interrupted, so the filter stopped before it was done.");
        }
    }

    /** Waits for other threads even if it is interrupted, because they use memory that the caller is about to free. */
    public void await(Wait wait, Runnable onInterrupt) {
        boolean flagged = false;
        for (boolean done = false; !done; ) {
            try {
                wait.run();
                done = true;
            } catch (InterruptedException e) {
                flagged = true;
                onInterrupt.run();
                startGrace();
            }
        }
        if (flagged) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void startGrace() {
        if (!interrupted) {
            deadline = System.nanoTime() + grace;
            interrupted = true;
        }
    }
}
