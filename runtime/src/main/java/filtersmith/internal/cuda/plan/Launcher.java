package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Memory;
import java.nio.ByteBuffer;

/** What a program needs of a device in order to run. */
public interface Launcher {
    /** CUDA's limit on a kernel's parameters. */
    int MOST_ARGUMENT_BYTES = 4096;

    /** Returns the little-endian buffer whose content each launch receives. */
    ByteBuffer arguments();

    long address(Memory memory);

    /** Returns the address of the int in which kernels record a fault. */
    long faultRecord();

    /** Returns the address of a copy of these bytes, which never change. */
    long table(byte[] content);

    /** Returns the address of memory that this call may use. */
    long scratch(long bytes);

    /** Launches one of the source's entry points. The grid may get a few more rows than asked for. */
    void launch(int entry, int gridColumns, long gridRows, int blockColumns, int blockRows, int sharedBytes);
}
