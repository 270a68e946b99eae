package filtersmith.internal.cuda.emit;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import java.nio.ByteBuffer;

/** What a program needs of a device in order to run. */
public interface Launcher extends GridLauncher {
    /** CUDA's limit on a kernel's parameters. */
    int MOST_ARGUMENT_BYTES = 4096;

    int MOST_BATCH_BYTES = 1 << 20;

    /** Returns the little-endian buffer whose content each launch receives. */
    ByteBuffer arguments();

    long address(Memory memory);

    /** Returns the address of a region's first pixel. */
    default long address(View view) {
        return address(view.memory()) + view.offset();
    }

    /** Returns the address of the int in which kernels record a fault. */
    long faultRecord();

    /** Returns the address of a copy of the table, which lasts through this call or batch. */
    long address(DeviceTable table);

    /** Returns the address of memory that this call may use. */
    long scratch(long bytes);

    /** Returns the address of memory that holds only zeros, and that this call must leave so. */
    long zeros(long bytes);

    int multiprocessors();

    /** Returns an empty little-endian buffer, which takes the images and arguments of one launch. */
    ByteBuffer batchList();

    /** Launches the source's only entry point for all images in that list. */
    void launchBatch(int images, int gridColumns, int gridRows, int blockColumns, int blockRows, int sharedBytes);
}
