package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import filtersmith.DeviceException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Device memory in the order of one stream, so that neither allocating nor freeing waits for the GPU. */
public final class Allocator {
    /** Kernels read whole aligned vectors, of which the last may reach past the last pixel. */
    private static final int VECTOR_BYTES = 16;

    public static final long NO_ROOM = 0;

    private static final int MOST_SPARES = 16;
    private static final long MOST_SPARE_BYTES = 256 << 20;
    /** Filtering anything larger takes so long that allocating it does not count. */
    private static final long LARGEST_SPARE = 64 << 20;

    /** A graph that measures has tallies and tables of many sizes, which are counted apart from its images. */
    private static final long LARGEST_SMALL = 256 << 10;

    private record Spare(long address, long bytes) {}

    private final Deque<Spare> spares = new ArrayDeque<>();
    private final Deque<Spare> smallSpares = new ArrayDeque<>();
    private long spareBytes;
    private final GpuContext gpu;
    private final GpuModel model;
    private final CUstream stream;
    private final @Nullable MemoryPool pool;

    public Allocator(GpuContext gpu, CUstream stream) {
        this.gpu = gpu;
        this.model = gpu.model();
        this.stream = stream;
        this.pool = gpu.pool();
    }

    public long allocate(long bytes) {
        long address = allocateIfRoom(bytes);
        if (address == NO_ROOM) {
            throw outOfMemory(bytes);
        }
        return address;
    }

    /** Returns recycled memory of this size, or {@link #NO_ROOM}. A need that no spare could meet frees the large ones. */
    public long takeSpare(long bytes) {
        Deque<Spare> kept = bytes <= LARGEST_SMALL ? smallSpares : spares;
        for (Iterator<Spare> all = kept.iterator(); all.hasNext(); ) {
            Spare spare = all.next();
            if (spare.bytes() == bytes) {
                all.remove();
                spareBytes -= bytes;
                return spare.address();
            }
        }
        if (bytes > LARGEST_SPARE) {
            freeAll(spares);
        }
        return NO_ROOM;
    }

    /** Frees memory or keeps it, since even the driver's pool takes as long as a small kernel. */
    public void recycle(long address, long bytes) {
        if (bytes > LARGEST_SPARE) {
            free(address);
            return;
        }
        Deque<Spare> kept = bytes <= LARGEST_SMALL ? smallSpares : spares;
        kept.push(new Spare(address, bytes));
        spareBytes += bytes;
        if (kept.size() > MOST_SPARES) {
            freeOldest(kept);
        }
        while (spareBytes > MOST_SPARE_BYTES) {
            freeOldest(spares);
        }
    }

    public void freeSpares() {
        freeAll(spares);
        freeAll(smallSpares);
    }

    private void freeAll(Deque<Spare> kept) {
        while (!kept.isEmpty()) {
            freeOldest(kept);
        }
    }

    private void freeOldest(Deque<Spare> kept) {
        Spare oldest = kept.removeLast();
        spareBytes -= oldest.bytes();
        free(oldest.address());
    }

    public long allocateIfRoom(long bytes) {
        gpu.makeCurrent();
        long[] address = new long[1];
        int result = tryAllocate(address, bytes);
        if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            freeSpares();
            check(() -> JCudaDriver.cuStreamSynchronize(stream));
            trim();
            result = tryAllocate(address, bytes);
        }
        if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            return NO_ROOM;
        }
        check(result);
        return address[0];
    }

    public long freeBytes() {
        long[] free = new long[1];
        check(() -> JCudaDriver.cuMemGetInfo(free, new long[1]));
        return free[0];
    }

    public DeviceException outOfMemory(long bytes) {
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
        int result = Driver.resultOf(() -> JCudaDriver.cuMemAlloc(pointer, rounded));
        address[0] = Driver.address(pointer);
        return result;
    }

    public void free(long address) {
        gpu.makeCurrent();
        if (pool == null) {
            check(() -> JCudaDriver.cuStreamSynchronize(stream));
            check(() -> JCudaDriver.cuMemFree(Driver.pointer(address)));
        } else {
            check(() -> JCudaDriver.cuMemFreeAsync(Driver.pointer(address), stream));
        }
    }

    /** Gives the pool's unused memory back to the driver, as far as a wait has shown it to be idle. */
    public void trim() {
        if (pool != null) {
            pool.trim();
        }
    }
}
