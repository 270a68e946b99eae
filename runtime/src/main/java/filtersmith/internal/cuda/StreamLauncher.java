package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.driver.Driver.check;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.cuda.driver.Allocator;
import filtersmith.internal.cuda.driver.Driver;
import filtersmith.internal.cuda.driver.LaunchGraph;
import filtersmith.internal.cuda.driver.LaunchRequest;
import filtersmith.internal.cuda.driver.PinnedBuffer;
import filtersmith.internal.cuda.driver.Transfers;
import filtersmith.internal.cuda.driver.Transfers.Side;
import filtersmith.internal.cuda.plan.Batch;
import filtersmith.internal.cuda.plan.BatchLauncher;
import filtersmith.internal.cuda.plan.Program;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Launches programs on one stream, and keeps the device memory that they borrow. Its caller holds the device's lock. */
final class StreamLauncher implements BatchLauncher {
    private static final int MOST_TABLES = 64;
    private static final long MOST_TABLE_BYTES = 64L << 20;

    private final CUstream stream;
    private final Allocator allocator;
    private final Transfers transfers;
    private final ToLongFunction<Memory> addresses;
    private final PinnedBuffer fault = PinnedBuffer.allocate(Integer.BYTES);
    private final LaunchRequest request;
    private final IdentityHashMap<byte[], Long> tables = new IdentityHashMap<>();
    private ByteBuffer batchTable = ByteBuffer.allocate(0);
    private @Nullable LaunchGraph recording;
    private long tableBytes;
    private long scratch;
    private long scratchBytes;
    private List<Long> functions = List.of();

    StreamLauncher(CUstream stream, Allocator allocator, Transfers transfers, ToLongFunction<Memory> addresses) {
        this.stream = stream;
        this.allocator = allocator;
        this.transfers = transfers;
        this.addresses = addresses;
        request = new LaunchRequest(new Driver.Handle(stream).value(), MOST_ARGUMENT_BYTES);
        fault.bytes().putInt(0, 0);
    }

    void run(Program program, Gpu.Loaded kernel, Call call) {
        select(kernel);
        program.launch(call, this);
        reportFaults(kernel, call);
    }

    void run(Batch batch, Gpu.Loaded kernel) {
        select(kernel);
        batch.launch(this);
        reportFaults(kernel, batch.firstCall());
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
        functions = kernel.functions();
        request.overlapWithEarlier(kernel.awaitsEarlier());
    }

    private void reportFaults(Gpu.Loaded kernel, Call call) {
        if (kernel.canFault()) {
            spoilRecording();
            check(() -> JCudaDriver.cuStreamSynchronize(stream));
            int code = fault.bytes().order(ByteOrder.LITTLE_ENDIAN).getInt(0);
            if (code != 0) {
                fault.bytes().putInt(0, 0);
                throw KernelFault.exception(call.pass().names(), code);
            }
        }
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
    public long table(byte[] content) {
        Long known = tables.get(content);
        if (known != null) {
            return known;
        }
        spoilRecording();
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
            spoilRecording();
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
        request.launch(functions.get(entry), gridColumns, gridRows, blockColumns, blockRows, sharedBytes);
        if (recording != null) {
            request.addTo(recording, functions.get(entry));
        }
    }

    @Override
    public ByteBuffer batchTable() {
        if (batchTable.capacity() == 0) {
            batchTable = ByteBuffer.allocate(MOST_BATCH_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        }
        return batchTable.clear();
    }

    @Override
    public void launchBatch(int images, int gridColumns, int gridRows, int blockColumns, int blockRows) {
        spoilRecording();
        int bytes = batchTable.position();
        long table = scratch(bytes);
        transfers.upload(batchTable.rewind(), 0, Side.onDevice(table, 0), bytes, 1);
        arguments().putLong(0, table);
        request.launch(functions.get(0), gridColumns, gridRows, images, blockColumns, blockRows, 0);
    }

    /** The stream must be idle. */
    void close() {
        freeTables();
        freeScratch();
        fault.free();
    }
}
