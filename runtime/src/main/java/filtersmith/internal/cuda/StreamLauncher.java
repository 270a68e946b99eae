package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.driver.Driver.check;

import filtersmith.KernelFaultException;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.cuda.driver.Allocator;
import filtersmith.internal.cuda.driver.Driver;
import filtersmith.internal.cuda.driver.LaunchGraph;
import filtersmith.internal.cuda.driver.LaunchRequest;
import filtersmith.internal.cuda.driver.PinnedBuffer;
import filtersmith.internal.cuda.driver.Transfers;
import filtersmith.internal.cuda.driver.Transfers.Side;
import filtersmith.internal.cuda.emit.CudaProgram;
import filtersmith.internal.cuda.emit.DeviceTable;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.internal.cuda.emit.Launcher;
import filtersmith.internal.cuda.emit.PrimitiveProgram;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Launches programs on one stream, and keeps the device memory that they borrow. Its caller holds the device's lock. */
final class StreamLauncher implements Launcher {
    private final CUstream stream;
    private final Allocator allocator;
    private final Transfers transfers;
    private final ToLongFunction<Memory> addresses;
    private final int multiprocessors;
    private final PinnedBuffer fault = PinnedBuffer.allocate(Integer.BYTES);
    private final LaunchRequest request;
    private final TableCache tables;
    private ByteBuffer batchList = ByteBuffer.allocate(0);
    private @Nullable LaunchGraph recording;
    private final Workspace scratch = new Workspace();
    private final Workspace zeros = new Workspace();

    /** How many of the zeros are known to be such. */
    private long cleanBytes;

    private List<Long> functions = List.of();

    StreamLauncher(
            CUstream stream,
            Allocator allocator,
            Transfers transfers,
            ToLongFunction<Memory> addresses,
            int multiprocessors) {
        this.multiprocessors = multiprocessors;
        this.stream = stream;
        this.allocator = allocator;
        this.transfers = transfers;
        this.addresses = addresses;
        request = new LaunchRequest(new Driver.Handle(stream).value(), MOST_ARGUMENT_BYTES);
        tables = new TableCache(this::upload, allocator::free);
        fault.bytes().putInt(0, 0);
    }

    void run(CudaProgram program, Gpu.Loaded kernel, Call call) {
        select(kernel);
        program.launch(call, this);
        reportFaults(kernel, call);
    }

    void measure(CudaProgram program, Gpu.Loaded kernel, Call call) {
        try {
            run(program, kernel, call);
        } catch (RuntimeException e) {
            // A measurement that stopped halfway has not cleared up.
            cleanBytes = 0;
            throw e;
        }
    }

    void run(LaunchBatch batch, Gpu.Loaded kernel) {
        select(kernel);
        batch.launch(this);
        reportFaults(kernel, batch.firstCall());
    }

    void run(PrimitiveProgram program, Gpu.Loaded kernel) {
        select(kernel);
        program.launches().accept(this);
        Supplier<KernelFaultException> meaning = program.fault();
        if (meaning != null && awaitFault() != 0) {
            throw meaning.get();
        }
    }

    /** Until it is called with null, launches also go into this graph. */
    void recordInto(@Nullable LaunchGraph graph) {
        recording = graph;
    }

    @Nullable
    LaunchGraph recording() {
        return recording;
    }

    void spoilRecording() {
        if (recording != null) {
            recording.spoil();
        }
    }

    private void select(Gpu.Loaded kernel) {
        tables.beginRun();
        functions = kernel.functions();
        request.overlapWithEarlier(kernel.awaitsEarlier());
    }

    private void reportFaults(Gpu.Loaded kernel, Call call) {
        int code = kernel.canFault() ? awaitFault() : 0;
        if (code != 0) {
            throw KernelFault.exception(call.pass().names(), code);
        }
    }

    /** Waits for the kernels, and returns and clears what they recorded. */
    private int awaitFault() {
        spoilRecording();
        check(() -> JCudaDriver.cuStreamSynchronize(stream));
        int code = fault.bytes().order(ByteOrder.LITTLE_ENDIAN).getInt(0);
        fault.bytes().putInt(0, 0);
        return code;
    }

    @Override
    public ByteBuffer arguments() {
        return request.arguments();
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
    public long address(DeviceTable table) {
        return tables.address(table);
    }

    private long upload(ByteBuffer content) {
        spoilRecording();
        int bytes = content.remaining();
        long address = allocator.allocate(bytes);
        transfers.upload(content, 0, Side.onDevice(address, 0), bytes, 1);
        return address;
    }

    @Override
    public long scratch(long bytes) {
        return scratch.address(bytes);
    }

    @Override
    public long zeros(long bytes) {
        long address = zeros.address(bytes);
        if (cleanBytes < bytes) {
            spoilRecording();
            check(() -> JCudaDriver.cuMemsetD8Async(Driver.pointer(address), (byte) 0, bytes, stream));
            cleanBytes = bytes;
        }
        return address;
    }

    @Override
    public int multiprocessors() {
        return multiprocessors;
    }

    @Override
    public void launch(int entry, int gridColumns, long gridRows, int blockColumns, int blockRows, int sharedBytes) {
        request.launch(functions.get(entry), gridColumns, gridRows, blockColumns, blockRows, sharedBytes);
        if (recording != null) {
            request.addTo(recording, functions.get(entry));
        }
    }

    @Override
    public ByteBuffer batchList() {
        if (batchList.capacity() == 0) {
            batchList = ByteBuffer.allocate(MOST_BATCH_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        }
        return batchList.clear();
    }

    @Override
    public void launchBatch(
            int images, int gridColumns, int gridRows, int blockColumns, int blockRows, int sharedBytes) {
        spoilRecording();
        int bytes = batchList.position();
        long table = scratch(bytes);
        transfers.upload(batchList.rewind(), 0, Side.onDevice(table, 0), bytes, 1);
        arguments().putLong(0, table);
        request.launch(functions.get(0), gridColumns, gridRows, images, blockColumns, blockRows, sharedBytes);
    }

    /** The stream must be idle. */
    void close() {
        tables.close();
        scratch.free();
        zeros.free();
        fault.free();
    }

    /** Memory that grows to the largest need, and stays. */
    private final class Workspace {
        private long address;
        private long capacity;

        long address(long bytes) {
            if (bytes > capacity) {
                spoilRecording();
                free();
                address = allocator.allocate(bytes);
                capacity = bytes;
            }
            return address;
        }

        void free() {
            if (capacity > 0) {
                capacity = 0;
                allocator.free(address);
            }
        }
    }
}
