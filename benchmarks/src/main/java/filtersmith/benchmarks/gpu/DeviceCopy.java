package filtersmith.benchmarks.gpu;

import com.sun.jna.Native;

/** The driver's own copy, which is the floor for any filter. */
final class DeviceCopy {
    static {
        Native.register(DeviceCopy.class, "libcuda.so.1");
    }

    private final long stream;

    DeviceCopy(long stream) {
        this.stream = stream;
    }

    private static native int cuMemcpyDtoDAsync_v2(long to, long from, long bytes, long stream);

    void run(long from, long to, long bytes) {
        int result = cuMemcpyDtoDAsync_v2(to, from, bytes, stream);
        if (result != 0) {
            throw new IllegalStateException("A device copy failed with the code " + result + ".");
        }
    }
}
