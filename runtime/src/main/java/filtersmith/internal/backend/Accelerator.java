package filtersmith.internal.backend;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What only a back end with memory and a queue of its own can do. */
public interface Accelerator {
    /** Work that was recorded, and can be done again. Closing it frees what it holds. */
    interface Replay extends Runnable, AutoCloseable {
        @Override
        void close();
    }

    /** Returns the handle of its stream, for other libraries that work in step with it. */
    long streamHandle();

    /** Returns where its memory starts on the device. */
    long address(Memory memory);

    /** Returns someone else's memory from {@code start} on, having checked the part from {@code first} to its end. */
    Memory borrow(long start, long first, long end);

    /** Opens another stream on the same hardware. Either may copy the other's memory, once it has waited for that. */
    Backend sibling();

    /** Lets the device copy from and to a direct buffer at full speed, until the returned action is run. */
    Runnable pin(ByteBuffer buffer);

    /**
     * Does work, and returns what repeats it in one launch, or null if it is not several kernels and nothing else. Until
     * that is closed, the work's images must stay open and the stream must run no other filter.
     */
    @Nullable
    Replay record(Runnable work);
}
