package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.Driver.check;

import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.driver.JCudaDriver;

/** Host memory that the GPU reaches directly, under the same address. */
record PinnedBuffer(Pointer pointer, ByteBuffer bytes, long address) {
    static PinnedBuffer allocate(int size) {
        Pointer pointer = new Pointer();
        check(() -> JCudaDriver.cuMemHostAlloc(pointer, size, JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP));
        return new PinnedBuffer(pointer, pointer.getByteBuffer(0, size), Driver.address(pointer));
    }

    void free() {
        check(() -> JCudaDriver.cuMemFreeHost(pointer));
    }
}
