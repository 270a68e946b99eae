package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.Driver.check;

import filtersmith.DeviceException;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Device memory in the order of one stream, so that neither allocating nor freeing waits for the GPU. */
final class Allocator {
    /** Kernels read whole aligned vectors, of which the last may reach past the last pixel. */
    private static final int VECTOR_BYTES = 16;

    static final long NO_ROOM = 0;

    private final GpuModel model;
    private final CUstream stream;
    private final @Nullable MemoryPool pool;

    Allocator(Gpu gpu, CUstream stream) {
        this.model = gpu.model();
        this.stream = stream;
        this.pool = gpu.pool();
    }

    long allocate(long bytes) {
        long address = allocateIfRoom(bytes);
        if (address == NO_ROOM) {
            throw outOfMemory(bytes);
        }
        return address;
    }

    long allocateIfRoom(long bytes) {
        long[] address = new long[1];
        int result = tryAllocate(address, bytes);
        if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            check(JCudaDriver.cuStreamSynchronize(stream));
            trim();
            result = tryAllocate(address, bytes);
        }
        if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            return NO_ROOM;
        }
        check(result);
        return address[0];
    }

    long freeBytes() {
        long[] free = new long[1];
        check(JCudaDriver.cuMemGetInfo(free, new long[1]));
        return free[0];
    }

    DeviceException outOfMemory(long bytes) {
        return new DeviceException("GPU " + model.ordinal() + " is out of memory: " + bytes + " bytes are needed, and "
                + freeBytes() + " of " + model.memoryBytes() + " are free. Close images that you no longer need, or"
                + " work on smaller ones.");
    }

    private int tryAllocate(long[] address, long bytes) {
        if (bytes > model.memoryBytes()) {
            return CUresult.CUDA_ERROR_OUT_OF_MEMORY;
        }
        long rounded = Math.max(1, (bytes + VECTOR_BYTES - 1) / VECTOR_BYTES) * VECTOR_BYTES;
        if (pool != null) {
            return pool.allocate(address, rounded, stream);
        }
        CUdeviceptr pointer = new CUdeviceptr();
        int result = JCudaDriver.cuMemAlloc(pointer, rounded);
        address[0] = Driver.address(pointer);
        return result;
    }

    void free(long address) {
        if (pool == null) {
            check(JCudaDriver.cuStreamSynchronize(stream));
            check(JCudaDriver.cuMemFree(Driver.pointer(address)));
        } else {
            check(JCudaDriver.cuMemFreeAsync(Driver.pointer(address), stream));
        }
    }

    /** Gives the pool's unused memory back to the driver, as far as a wait has shown it to be idle. */
    void trim() {
        if (pool != null) {
            pool.trim();
        }
    }
}
