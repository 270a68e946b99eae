package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The structs of a kernel launch, in one reused buffer, which makes a launch three times cheaper than fresh arrays do.
 * It is bound through JNA because JCuda cannot pass a launch attribute.
 */
public final class LaunchRequest {
    private static final int MOST_GRID_ROWS = 65_535;
    private static final int PROGRAMMATIC_STREAM_SERIALIZATION = 6;

    // A CUlaunchConfig, one CUlaunchAttribute, a list of one parameter, and that parameter.
    private static final int STREAM = 32;
    private static final int ATTRIBUTE_LIST = 40;
    private static final int ATTRIBUTE_COUNT = 48;
    private static final int ATTRIBUTE = 64;
    private static final int PARAMETER_LIST = 144;
    private static final int ARGUMENTS = 160;

    private static final int GRID_BYTES = 28;
    private static final int NODE_PARAMETER_LIST = 40;
    private static final int NODE_BYTES = 72;

    static {
        Native.register(LaunchRequest.class, Driver.LIBRARY);
    }

    private final ByteBuffer structs;
    private final ByteBuffer arguments;
    private final long address;

    public LaunchRequest(long stream, int argumentBytes) {
        structs = ByteBuffer.allocateDirect(ARGUMENTS + argumentBytes).order(ByteOrder.LITTLE_ENDIAN);
        arguments = structs.slice(ARGUMENTS, argumentBytes).order(ByteOrder.LITTLE_ENDIAN);
        address = Pointer.nativeValue(Native.getDirectBufferPointer(structs));
        structs.putLong(STREAM, stream).putLong(ATTRIBUTE_LIST, address + ATTRIBUTE);
        structs.putInt(ATTRIBUTE, PROGRAMMATIC_STREAM_SERIALIZATION).putInt(ATTRIBUTE + 8, 1);
        structs.putLong(PARAMETER_LIST, address + ARGUMENTS);
    }

    private static native int cuLaunchKernelEx(long configuration, long function, long parameters, long extra);

    public ByteBuffer arguments() {
        return arguments;
    }

    /** Lets kernels start while the one before them finishes, which saves about 2 µs each. They must then wait for it. */
    public void overlapWithEarlier(boolean overlap) {
        structs.putInt(ATTRIBUTE_COUNT, overlap ? 1 : 0);
    }

    public void launch(
            long function, int gridColumns, long gridRows, int blockColumns, int blockRows, int sharedBytes) {
        int layers = (int) ((gridRows + MOST_GRID_ROWS - 1) / MOST_GRID_ROWS);
        int rows = (int) ((gridRows + layers - 1) / layers);
        launch(function, gridColumns, rows, layers, blockColumns, blockRows, sharedBytes);
    }

    public void launch(
            long function, int gridColumns, int rows, int layers, int blockColumns, int blockRows, int sharedBytes) {
        structs.putInt(0, gridColumns).putInt(4, rows).putInt(8, layers);
        structs.putInt(12, blockColumns).putInt(16, blockRows).putInt(20, 1).putInt(24, sharedBytes);
        check(cuLaunchKernelEx(address, function, address + PARAMETER_LIST, 0));
    }

    /** Adds the last launch to a graph, as a CUDA_KERNEL_NODE_PARAMS, which has the same grid after its function. */
    public void addTo(LaunchGraph graph, long function) {
        try (Memory node = new Memory(NODE_BYTES)) {
            node.clear();
            node.setLong(0, function);
            for (int at = 0; at < GRID_BYTES; at += Integer.BYTES) {
                node.setInt(Long.BYTES + at, structs.getInt(at));
            }
            node.setLong(NODE_PARAMETER_LIST, address + PARAMETER_LIST);
            graph.add(node);
        }
    }
}
