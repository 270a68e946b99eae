package filtersmith;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.heap.HostMemory;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory of an image. Its regions keep this object reachable, and the memory is freed when nothing does. */
final class Allocation implements Backing {
    private final Device device;
    private final Runnable free;
    /** The owner, and each run of a graph that has captured it. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final AtomicBoolean closed = new AtomicBoolean();

    /** Owns the memory. That of an image which someone else frees is {@link Memory#NONE}. */
    Allocation(Device device, Memory memory) {
        this.device = device;
        // A cleaner would only keep heap memory alive for one more collection.
        boolean collected = memory == Memory.NONE || memory instanceof HostMemory;
        this.free = collected ? memory::close : Janitor.CLEANER.register(this, memory::close)::clean;
    }

    @Override
    public Device device() {
        return device;
    }

    boolean isOpen() {
        return !closed.get() && device.isOpen();
    }

    @Override
    public void checkOpen() {
        if (closed.get()) {
            throw new IllegalStateException(
                    "The image or tensor, or the one that it is a part of, is closed. Close it after its last use.");
        }
        device.checkOpen();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            release();
        }
    }

    /** Keeps the pixels until {@link #release}, since a graph's method may close an image before the graph reads it. */
    void hold() {
        users.incrementAndGet();
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            free.run();
        }
    }

    /** Starts the cleaner's thread only once there is a GPU image. */
    private static final class Janitor {
        static final Cleaner CLEANER = Cleaner.create();
    }
}
