package filtersmith.internal.cuda.driver;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import filtersmith.DeviceException;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** The CUDA driver, once it has proved to be present and recent enough. */
public final class Driver {
    static final String LIBRARY = Platform.isWindows() ? "nvcuda.dll" : "libcuda.so.1";
    private static final int OLDEST_VERSION = 12_000;

    private final int version;
    private final int gpuCount;

    private Driver(int version, int gpuCount) {
        this.version = version;
        this.gpuCount = gpuCount;
    }

    public static Driver open() {
        return open(() -> {});
    }

    /** Runs {@code meanwhile} once the driver is found, ahead of the third of a second that it takes to start. */
    public static Driver open(Runnable meanwhile) {
        NativeBindings.loadJna();
        // JCuda's own failure is two thousand characters of nested traces, and only the first time.
        try {
            NativeLibrary.getInstance(LIBRARY);
        } catch (LinkageError e) {
            throw new DeviceException(
                    "The NVIDIA driver (" + LIBRARY + ") was not found. Install it from nvidia.com/drivers,"
                            + " or use the CPU.",
                    e);
        }
        NativeBindings.loadJCuda();
        int[] version = new int[1];
        check(() -> JCudaDriver.cuDriverGetVersion(version));
        requireRecent(version[0]);
        meanwhile.run();
        int started = resultOf(() -> JCudaDriver.cuInit(0));
        if (started != CUresult.CUDA_SUCCESS) {
            throw new DeviceException("The NVIDIA driver found no usable GPU (" + CUresult.stringFor(started)
                    + "). Check nvidia-smi and CUDA_VISIBLE_DEVICES, or use the CPU.");
        }
        int[] count = new int[1];
        check(() -> JCudaDriver.cuDeviceGetCount(count));
        return new Driver(version[0], count[0]);
    }

    static void requireRecent(int version) {
        if (version < OLDEST_VERSION) {
            throw new DeviceException("The NVIDIA driver supports only CUDA " + release(version)
                    + ", and filtersmith needs 12.0. Install driver 525 or later, or use the CPU.");
        }
    }

    private static String release(int version) {
        return version / 1000 + "." + version % 1000 / 10;
    }

    public String release() {
        return release(version);
    }

    public int major() {
        return version / 1000;
    }

    public int gpuCount() {
        return gpuCount;
    }

    /**
     * Returns the result of a call of JCuda. Every one goes through here, because the application may at any time tell
     * JCuda to throw instead, with the result's name as the message.
     */
    public static int resultOf(IntSupplier call) {
        try {
            return call.getAsInt();
        } catch (CudaException e) {
            return IntStream.range(1, CUresult.CUDA_ERROR_UNKNOWN)
                    .filter(result -> CUresult.stringFor(result).equals(e.getMessage()))
                    .findFirst()
                    .orElse(CUresult.CUDA_ERROR_UNKNOWN);
        }
    }

    public static void check(IntSupplier call) {
        check(resultOf(call));
    }

    public static void check(int result) {
        if (result != CUresult.CUDA_SUCCESS) {
            String[] text = {"no description"};
            resultOf(() -> JCudaDriver.cuGetErrorString(result, text));
            throw new DeviceException("CUDA failed with " + CUresult.stringFor(result) + ": " + text[0] + ".");
        }
    }

    public static CUdeviceptr pointer(long address) {
        return new CUdeviceptr().withByteOffset(address);
    }

    static long address(Pointer pointer) {
        return new Exposed(pointer).address();
    }

    /** JCuda shows a handle's value only to subclasses. */
    public static final class Handle extends NativePointerObject {
        public Handle(NativePointerObject handle) {
            super(handle);
        }

        public long value() {
            return getNativePointer();
        }
    }

    /** JCuda shows an address only to subclasses. */
    private static final class Exposed extends Pointer {
        Exposed(Pointer pointer) {
            super(pointer);
        }

        long address() {
            return getNativePointer() + getByteOffset();
        }
    }
}
