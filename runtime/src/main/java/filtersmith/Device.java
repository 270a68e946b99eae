package filtersmith;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.cpu.CpuBackend;
import filtersmith.internal.cuda.CudaBackend;
import filtersmith.internal.cuda.CudaReport;
import filtersmith.internal.reference.ReferenceBackend;
import java.util.List;

/**
 * A place where images live and filters run. A filter runs on the device of its images, and gives the same pixels on
 * each. Any thread may use a device. Each factory call opens a new one, with images of its own.
 */
public final class Device implements AutoCloseable {
    private final Backend backend;
    private final String choice;
    private volatile boolean closed;

    Device(Backend backend, String choice) {
        this.backend = backend;
        this.choice = choice;
    }

    /** Opens the CPU, with all its cores. */
    public static Device cpu() {
        return cpu(Runtime.getRuntime().availableProcessors());
    }

    /** Opens the CPU, with at most this many threads for a call, the caller's included. */
    public static Device cpu(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException(
                    "A CPU device needs 1 thread or more, but " + threads + " were asked for.");
        }
        return new Device(new CpuBackend(threads), "");
    }

    /** Opens a slow device that calls the kernel method itself, once for each sample, for tests and debuggers. */
    public static Device reference() {
        return new Device(new ReferenceBackend(), "");
    }

    /**
     * Opens the first NVIDIA GPU.
     *
     * @throws DeviceException naming what is missing, if there is no usable GPU, driver or NVRTC
     */
    public static Device cuda() {
        return cuda(0);
    }

    /**
     * Opens an NVIDIA GPU by CUDA's number for it, counted from 0.
     *
     * @throws DeviceException naming what is missing, if there is no such GPU, or no usable driver or NVRTC
     */
    public static Device cuda(int ordinal) {
        return new Device(CudaBackend.open(checkOrdinal(ordinal)), "");
    }

    /**
     * Opens an NVIDIA GPU on a stream that another library owns, so that the work of both runs in order with no waiting.
     * Close the device before the stream is destroyed; closing it leaves the stream alone.
     *
     * @param stream a live {@code CUstream} or {@code cudaStream_t} of that GPU's primary context, which is the one that
     *     the CUDA runtime uses; or 0 for the default stream
     * @throws DeviceException naming what is missing, if there is no such GPU, or no usable driver or NVRTC
     */
    public static Device cudaOnStream(int ordinal, long stream) {
        return new Device(CudaBackend.onStream(checkOrdinal(ordinal), stream), "");
    }

    private static int checkOrdinal(int ordinal) {
        if (ordinal < 0) {
            throw new IllegalArgumentException("GPUs are numbered from 0, so there is no GPU " + ordinal + ".");
        }
        return ordinal;
    }

    /** Opens the first NVIDIA GPU if it is usable, and the CPU otherwise. {@link #description} says which, and why. */
    public static Device best() {
        try {
            return new Device(CudaBackend.open(0), ", chosen because CUDA is available");
        } catch (DeviceException noCuda) {
            return new Device(
                    new CpuBackend(Runtime.getRuntime().availableProcessors()),
                    ", chosen because CUDA is not available: " + noCuda.getMessage());
        }
    }

    /**
     * Returns what this machine has of the things that CUDA needs, for a log or a bug report: a line each for the driver,
     * every GPU, NVRTC and the kernel cache. A part that is missing says why, and does not hide the others. The wording
     * is for people, and may change.
     */
    public static List<String> cudaReport() {
        return CudaReport.lines();
    }

    /** Returns {@code cpu}, {@code reference}, or a GPU's name such as {@code cuda:0}. */
    public String name() {
        return backend.name();
    }

    /** Returns the hardware in words and, for {@link #best}, why it was chosen. */
    public String description() {
        return backend.description() + choice;
    }

    /**
     * Returns the {@code CUstream} or {@code cudaStream_t} on which all work of this device runs, for other libraries to
     * add theirs. It is valid until the device is closed.
     *
     * @throws UnsupportedOperationException if this is no CUDA device
     */
    public long stream() {
        return gpu("stream").streamHandle();
    }

    /** Returns whether its images lie in a GPU's memory, and not on the Java heap. */
    public boolean isGpu() {
        return backend.accelerator() != null;
    }

    /** Returns roughly how many more bytes its images could take. */
    public long freeBytes() {
        return backend().freeBytes();
    }

    /** Waits until all earlier work is done. Copies out of an image wait by themselves. */
    public void synchronize() {
        backend().synchronize();
    }

    /** Frees this device and all its images. A second call does nothing. */
    @Override
    public void close() {
        closed = true;
        backend.close();
    }

    @Override
    public String toString() {
        return name();
    }

    Backend backend() {
        checkOpen();
        return backend;
    }

    Accelerator gpu(String wanted) {
        Accelerator gpu = backend().accelerator();
        if (gpu != null) {
            return gpu;
        }
        throw new UnsupportedOperationException("The device " + name() + " has no " + wanted
                + ", as it works on the Java heap. Use a CUDA device, or exchange pixels with copyFrom and copyTo.");
    }

    static List<Backend> backends(List<Device> devices) {
        if (devices.isEmpty()) {
            throw new IllegalArgumentException(
                    "The list of devices is empty. Give at least one, such as Device.best().");
        }
        return devices.stream().map(Device::backend).toList();
    }

    boolean isOpen() {
        return !closed;
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException(
                    "The device " + name() + " is closed, and its images with it. Close it after their last use.");
        }
    }
}
