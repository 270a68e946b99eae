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

    /** Freed memory up to this share of the GPU's stays in the pool. The default pool returns it at every wait. */
    private static final int KEPT_SHARE = 16;

    private final GpuModel model;
    private final CUstream stream;
    private final @Nullable MemoryPool pool;

    Allocator(GpuModel model, CUstream stream) {
        this.model = model;
        this.stream = stream;
        pool = model.hasMemoryPools() ? new MemoryPool(model.ordinal(), model.memoryBytes() / KEPT_SHARE) : null;
    }

    long allocate(long bytes) {
        long[] address = new long[1];
        int result = tryAllocate(address, bytes);
        if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            check(JCudaDriver.cuStreamSynchronize(stream));
            if (pool != null) {
                pool.trim();
            }
            result = tryAllocate(address, bytes);
        }
        if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            long[] free = new long[1];
            check(JCudaDriver.cuMemGetInfo(free, new long[1]));
            throw new DeviceException("GPU " + model.ordinal() + " is out of memory: " + bytes
                    + " bytes are needed, and "
                    + free[0] + " of " + model.memoryBytes() + " are free. Close images that you no longer need, or"
                    + " work on smaller ones.");
        }
        check(result);
        return address[0];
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

    void close() {
        if (pool != null) {
            pool.destroy();
        }
    }
}
