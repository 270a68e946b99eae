package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.Driver.check;

import com.sun.jna.Native;
import filtersmith.internal.Call;
import filtersmith.internal.Memory;
import filtersmith.internal.cuda.Transfers.Side;
import filtersmith.internal.cuda.plan.Launcher;
import filtersmith.internal.cuda.plan.Program;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/** Launches programs on one stream, and keeps the device memory that they borrow. Its caller holds the device's lock. */
final class StreamLauncher implements Launcher {
    private static final int MOST_GRID_ROWS = 65_535;
    private static final int MOST_TABLES = 64;
    private static final long MOST_TABLE_BYTES = 64L << 20;
    private static final int ARGUMENTS_START = 16;

    private final CUstream stream;
    private final Allocator allocator;
    private final Transfers transfers;
    private final ToLongFunction<Memory> addresses;
    private final PinnedBuffer fault = PinnedBuffer.allocate(Integer.BYTES);
    private final ByteBuffer arguments;
    private final Pointer parameterList;
    private final IdentityHashMap<byte[], Long> tables = new IdentityHashMap<>();
    private long tableBytes;
    private long scratch;
    private long scratchBytes;
    private List<CUfunction> functions = List.of();

    StreamLauncher(CUstream stream, Allocator allocator, Transfers transfers, ToLongFunction<Memory> addresses) {
        this.stream = stream;
        this.allocator = allocator;
        this.transfers = transfers;
        this.addresses = addresses;
        // One reused buffer, a pointer followed by the struct that it points to, makes a launch three times cheaper
        // than fresh arrays do.
        ByteBuffer list =
                ByteBuffer.allocateDirect(ARGUMENTS_START + MOST_ARGUMENT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        list.putLong(0, com.sun.jna.Pointer.nativeValue(Native.getDirectBufferPointer(list)) + ARGUMENTS_START);
        parameterList = Pointer.to(list);
        arguments = list.slice(ARGUMENTS_START, MOST_ARGUMENT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        fault.bytes().putInt(0, 0);
    }

    void run(Program program, Gpu.Loaded kernel, Call call) {
        functions = kernel.functions();
        program.launch(call, this);
        if (kernel.canFault()) {
            check(JCudaDriver.cuStreamSynchronize(stream));
            int code = fault.bytes().order(ByteOrder.LITTLE_ENDIAN).getInt(0);
            if (code != 0) {
                fault.bytes().putInt(0, 0);
                throw KernelFault.exception(call.binding().definition().name(), code);
            }
        }
    }

    @Override
    public ByteBuffer arguments() {
        return arguments;
    }

    @Override
    public long address(Memory memory) {
        return addresses.applyAsLong(memory);
    }

    @Override
    public long faultRecord() {
        return fault.address();
    }

    @Override
    public long table(byte[] content) {
        Long known = tables.get(content);
        if (known != null) {
            return known;
        }
        if (tables.size() >= MOST_TABLES || tableBytes > MOST_TABLE_BYTES) {
            freeTables();
        }
        long address = allocator.allocate(content.length);
        transfers.upload(ByteBuffer.wrap(content), 0, Side.onDevice(address, 0), content.length, 1);
        tables.put(content, address);
        tableBytes += content.length;
        return address;
    }

    private void freeTables() {
        tables.values().forEach(allocator::free);
        tables.clear();
        tableBytes = 0;
    }

    @Override
    public long scratch(long bytes) {
        if (bytes > scratchBytes) {
            freeScratch();
            scratch = allocator.allocate(bytes);
            scratchBytes = bytes;
        }
        return scratch;
    }

    private void freeScratch() {
        if (scratchBytes > 0) {
            scratchBytes = 0;
            allocator.free(scratch);
        }
    }

    @Override
    public void launch(int entry, int gridColumns, long gridRows, int blockColumns, int blockRows, int sharedBytes) {
        int layers = (int) ((gridRows + MOST_GRID_ROWS - 1) / MOST_GRID_ROWS);
        int rows = (int) ((gridRows + layers - 1) / layers);
        check(JCudaDriver.cuLaunchKernel(
                functions.get(entry),
                gridColumns,
                rows,
                layers,
                blockColumns,
                blockRows,
                1,
                sharedBytes,
                stream,
                parameterList,
                null));
    }

    /** The stream must be idle. */
    void close() {
        freeTables();
        freeScratch();
        fault.free();
    }
}
