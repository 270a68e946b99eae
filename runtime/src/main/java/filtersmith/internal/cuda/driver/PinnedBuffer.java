package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.driver.JCudaDriver;

/** Host memory that the GPU reaches directly, under the same address. */
public record PinnedBuffer(Pointer pointer, ByteBuffer bytes, long address) {
    public static PinnedBuffer allocate(int size) {
        Pointer pointer = new Pointer();
        check(() -> JCudaDriver.cuMemHostAlloc(pointer, size, JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP));
        return new PinnedBuffer(pointer, pointer.getByteBuffer(0, size), Driver.address(pointer));
    }

    public void free() {
        check(() -> JCudaDriver.cuMemFreeHost(pointer));
    }
}
