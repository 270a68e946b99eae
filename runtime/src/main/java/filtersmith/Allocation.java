package filtersmith;

import filtersmith.internal.Memory;
import filtersmith.internal.host.HostMemory;
import java.lang.ref.Cleaner;

/** The memory of an image. Its regions keep this object reachable, and the memory is freed when nothing does. */
final class Allocation {
    private final Device device;
    private final Runnable free;
    private volatile boolean closed;

    private Allocation(Device device, Runnable free) {
        this.device = device;
        this.free = free;
    }

    private Allocation(Device device, Memory memory) {
        this.device = device;
        // A cleaner would only keep heap memory alive for one more collection.
        this.free = memory instanceof HostMemory ? memory::close : Janitor.CLEANER.register(this, memory::close)::clean;
    }

    static Allocation owning(Device device, Memory memory) {
        return new Allocation(device, memory);
    }

    /** Stands for memory that someone else frees. */
    static Allocation borrowed(Device device) {
        return new Allocation(device, () -> {});
    }

    Device device() {
        return device;
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException(
                    "The image, or the image that this region belongs to, is closed. Close it after its last use.");
        }
        device.checkOpen();
    }

    void close() {
        closed = true;
        free.run();
    }

    /** Starts the cleaner's thread only once there is a GPU image. */
    private static final class Janitor {
        static final Cleaner CLEANER = Cleaner.create();
    }
}
