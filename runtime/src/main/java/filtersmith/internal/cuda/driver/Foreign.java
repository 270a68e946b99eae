package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import com.sun.jna.Native;
import java.lang.reflect.Constructor;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;

/** Checks other libraries' pointers and streams, because a kernel's bad access would end the whole context. */
public final class Foreign {
    private static final int ATTRIBUTE_DEVICE_POINTER = 3;
    private static final int ATTRIBUTE_RANGE_START = 11;
    private static final int ATTRIBUTE_RANGE_SIZE = 12;
    private static final long PER_THREAD_STREAM = 2;

    static {
        Native.register(Foreign.class, Driver.LIBRARY);
    }

    private Foreign() {}

    public static void checkMemory(GpuContext gpu, long first, long end) {
        long[] reached = new long[1];
        int result = cuPointerGetAttribute(reached, ATTRIBUTE_DEVICE_POINTER, first);
        if (result == CUresult.CUDA_ERROR_INVALID_VALUE || (result == CUresult.CUDA_SUCCESS && reached[0] != first)) {
            throw new IllegalArgumentException("GPU " + gpu.model().ordinal() + " cannot reach the address 0x"
                    + Long.toHexString(first) + ". Pass a live device pointer of that GPU; host memory goes in with"
                    + " copyFrom.");
        }
        check(result);
        long[] start = new long[1];
        long[] size = new long[1];
        boolean known = cuPointerGetAttribute(start, ATTRIBUTE_RANGE_START, first) == CUresult.CUDA_SUCCESS
                && cuPointerGetAttribute(size, ATTRIBUTE_RANGE_SIZE, first) == CUresult.CUDA_SUCCESS
                && size[0] > 0;
        if (known && end > start[0] + size[0]) {
            throw new IllegalArgumentException("The image needs " + (end - first) + " bytes from 0x"
                    + Long.toHexString(first) + ", but that allocation ends after " + (start[0] + size[0] - first)
                    + ". Check the step and the size.");
        }
    }

    public static CUstream stream(GpuContext gpu, long handle) {
        if (handle == PER_THREAD_STREAM) {
            throw new IllegalArgumentException("The per-thread default stream differs on each thread, but a device"
                    + " keeps one order for all. Pass a created stream, or 0 for the shared default stream.");
        }
        long[] context = new long[1];
        check(cuStreamGetCtx(handle, context));
        if (context[0] != gpu.handle()) {
            throw new IllegalArgumentException("The stream 0x" + Long.toHexString(handle)
                    + " does not belong to the primary context of GPU "
                    + gpu.model().ordinal()
                    + ". Check the GPU's number, or let the other library work on Device.stream().");
        }
        try {
            // JCuda has no public way from a handle to a stream.
            Constructor<CUstream> constructor = CUstream.class.getDeclaredConstructor(long.class);
            constructor.setAccessible(true);
            return constructor.newInstance(handle);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JCuda cannot wrap a stream. Use the version that filtersmith depends on.", e);
        }
    }

    private static native int cuPointerGetAttribute(long[] value, int attribute, long pointer);

    private static native int cuStreamGetCtx(long stream, long[] context);
}
