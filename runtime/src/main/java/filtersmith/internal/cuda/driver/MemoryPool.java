package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import com.sun.jna.Native;
import jcuda.driver.CUstream;

/** A pool of device memory, bound through JNA because JCuda cannot set a pool's attributes. */
final class MemoryPool {
    private static final int PROPERTIES_INTS = 22;
    private static final int ALLOCATION_TYPE_PINNED = 1;
    private static final int LOCATION_TYPE_DEVICE = 1;
    private static final int ATTRIBUTE_RELEASE_THRESHOLD = 4;

    /** Freed memory up to this share of the GPU's stays in the pool. The default pool returns it at every wait. */
    private static final int KEPT_SHARE = 16;

    static {
        Native.register(MemoryPool.class, Driver.LIBRARY);
    }

    private final long handle;

    MemoryPool(GpuModel model) {
        int[] properties = new int[PROPERTIES_INTS];
        properties[0] = ALLOCATION_TYPE_PINNED;
        properties[2] = LOCATION_TYPE_DEVICE;
        properties[3] = model.ordinal();
        long[] created = new long[1];
        check(cuMemPoolCreate(created, properties));
        handle = created[0];
        check(cuMemPoolSetAttribute(
                handle, ATTRIBUTE_RELEASE_THRESHOLD, new long[] {model.memoryBytes() / KEPT_SHARE}));
    }

    /** Returns the driver's result. */
    int allocate(long[] address, long bytes, CUstream stream) {
        return cuMemAllocFromPoolAsync(address, bytes, handle, new Driver.Handle(stream).value());
    }

    void trim() {
        check(cuMemPoolTrimTo(handle, 0));
    }

    private static native int cuMemPoolCreate(long[] pool, int[] properties);

    private static native int cuMemPoolSetAttribute(long pool, int attribute, long[] value);

    private static native int cuMemAllocFromPoolAsync(long[] address, long bytes, long pool, long stream);

    private static native int cuMemPoolTrimTo(long pool, long keptBytes);
}
