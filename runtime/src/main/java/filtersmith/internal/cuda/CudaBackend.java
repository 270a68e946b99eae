package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.driver.Driver.check;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.PrimitiveCall;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.driver.Allocator;
import filtersmith.internal.cuda.driver.Driver;
import filtersmith.internal.cuda.driver.Foreign;
import filtersmith.internal.cuda.driver.GpuContext;
import filtersmith.internal.cuda.driver.LaunchGraph;
import filtersmith.internal.cuda.driver.Transfers;
import filtersmith.internal.cuda.driver.Transfers.Side;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.CudaProgram;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.internal.cuda.emit.PrimitiveProgram;
import filtersmith.internal.graph.Primitive;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import jcuda.Pointer;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** One stream on one GPU, and the memory that it orders. */
public final class CudaBackend implements Backend, Accelerator {
    private static final int CACHE_LINE_BYTES = 128;
    private static final int VECTOR_BYTES = 16;

    /** The pauses for forgotten images to be freed double up to this, and so add up to half a second. */
    private static final int LONGEST_PAUSE_MILLIS = 256;

    private final Gpu gpu;
    private final GpuContext context;
    private final CUstream stream;
    private final boolean ownsStream;
    private final Allocator allocator;
    private final Transfers transfers;
    private final StreamLauncher launcher;
    private final Predicate<KernelSource> canFault;
    private final Set<Allocation> live = new HashSet<>();
    private final List<LaunchGraph> graphs = new ArrayList<>();
    private boolean closed;

    private CudaBackend(Gpu gpu, CUstream stream, boolean ownsStream) {
        this.gpu = gpu;
        context = gpu.context();
        canFault = source -> gpu.load(source).canFault();
        this.stream = stream;
        this.ownsStream = ownsStream;
        allocator = new Allocator(context, stream);
        transfers = new Transfers(stream);
        launcher = new StreamLauncher(
                stream,
                allocator,
                transfers,
                CudaBackend::addressOf,
                context.model().multiprocessors());
    }

    /** Opens a new stream, or throws a DeviceException that names what is missing. */
    public static CudaBackend open(int ordinal) {
        Gpu gpu = Gpu.open(ordinal);
        gpu.context().makeCurrent();
        CUstream stream = new CUstream();
        check(() -> JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
        try {
            return new CudaBackend(gpu, stream, true);
        } catch (RuntimeException e) {
            Driver.resultOf(() -> JCudaDriver.cuStreamDestroy(stream));
            throw e;
        }
    }

    /** Works on a stream that someone else destroys. */
    public static Backend onStream(int ordinal, long handle) {
        Gpu gpu = Gpu.open(ordinal);
        gpu.context().makeCurrent();
        return new CudaBackend(gpu, Foreign.stream(gpu.context(), handle), false);
    }

    @Override
    public String name() {
        return "cuda:" + context.model().ordinal();
    }

    @Override
    public String description() {
        return context.model().toString();
    }

    @Override
    public long streamHandle() {
        return new Driver.Handle(stream).value();
    }

    @Override
    public synchronized long address(Memory memory) {
        return addressOf(memory);
    }

    /** The caller holds the lock. */
    private static long addressOf(Memory memory) {
        Allocation allocation = (Allocation) memory;
        if (allocation.freed) {
            throw new IllegalStateException("This GPU memory has been freed. Close it only after its last use.");
        }
        return allocation.address;
    }

    @Override
    public long stepFor(long rowBytes) {
        // Whole cache lines would multiply the size of a very narrow image.
        int unit = rowBytes < 4 * CACHE_LINE_BYTES ? VECTOR_BYTES : CACHE_LINE_BYTES;
        return (rowBytes + unit - 1) / unit * unit;
    }

    @Override
    public Memory allocate(long bytes, boolean zeroed) {
        Memory memory = allocateIfRoom(bytes, zeroed);
        if (memory == null && bytes <= context.model().memoryBytes()) {
            // Forgotten images weigh nothing on the heap, so the collector may never have looked. Their cleaner needs
            // this back end's lock.
            System.gc();
            for (int millis = 1; memory == null && millis <= LONGEST_PAUSE_MILLIS; millis *= 2) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
                memory = allocateIfRoom(bytes, zeroed);
            }
        }
        if (memory == null) {
            throw allocator.outOfMemory(bytes);
        }
        return memory;
    }

    @Override
    public Memory allocateTemporary(long bytes) {
        Allocation dead = takeFromRecording(bytes);
        Allocation allocation = dead != null ? dead : (Allocation) allocate(bytes, false);
        allocation.temporary = true;
        return allocation;
    }

    private synchronized @Nullable Allocation takeFromRecording(long bytes) {
        LaunchGraph recording = launcher.recording();
        if (recording != null
                && recording.reuse(kept -> kept.bytes() == bytes && ((Allocation) kept).temporary)
                        instanceof Allocation dead) {
            return dead;
        }
        return null;
    }

    private @Nullable Allocation register(long address, long bytes) {
        if (address == Allocator.NO_ROOM) {
            return null;
        }
        Allocation allocation = new Allocation(address, bytes);
        live.add(allocation);
        return allocation;
    }

    private synchronized @Nullable Memory allocateIfRoom(long bytes, boolean zeroed) {
        checkOpen();
        long spare = allocator.takeSpare(bytes);
        Allocation allocation = register(spare != Allocator.NO_ROOM ? spare : allocator.allocateIfRoom(bytes), bytes);
        if (allocation != null && zeroed) {
            enter();
            launcher.spoilRecording();
            check(() -> JCudaDriver.cuMemsetD8Async(Driver.pointer(allocation.address), (byte) 0, bytes, stream));
        }
        return allocation;
    }

    @Override
    public synchronized Memory borrow(long start, long first, long end) {
        enter();
        Foreign.checkMemory(context, first, end);
        return new Allocation(start, end - start);
    }

    @Override
    public synchronized void upload(ByteBuffer source, long sourceStep, Rows destination) {
        enter();
        launcher.spoilRecording();
        transfers.upload(source, sourceStep, side(destination), destination.rowBytes(), destination.count());
    }

    @Override
    public synchronized void download(Rows source, ByteBuffer destination, long destinationStep) {
        enter();
        launcher.spoilRecording();
        transfers.download(side(source), destination, destinationStep, source.rowBytes(), source.count());
    }

    @Override
    public synchronized void copy(Rows source, Rows destination) {
        enter();
        launcher.spoilRecording();
        transfers.copy(side(source), side(destination), source.rowBytes(), source.count());
    }

    private Side side(Rows rows) {
        return Side.onDevice(address(rows.memory()) + rows.offset(), rows.step());
    }

    @Override
    public void run(Call call) {
        CudaProgram program = CudaGroup.programFor(call, canFault);
        // Outside the lock, so that compiling does not hold up the device's other threads.
        Gpu.Loaded kernel = gpu.load(program.source());
        synchronized (this) {
            enter();
            if (call.measures()) {
                launcher.measure(program, kernel, call);
            } else {
                launcher.run(program, kernel, call);
            }
        }
    }

    @Override
    public void run(Primitive operation, List<View> inputs, View output) {
        PrimitiveProgram program = PrimitiveProgram.of(operation, inputs, output);
        Gpu.Loaded kernel = gpu.load(program.source());
        synchronized (this) {
            enter();
            launcher.run(program, kernel);
        }
    }

    @Override
    public void prepare(List<List<Call>> calls, List<PrimitiveCall> primitives) {
        Preparation.run(gpu, calls, primitives);
    }

    @Override
    public Grouping<?> grouping() {
        return Planner.INSTANCE;
    }

    @Override
    public Accelerator accelerator() {
        return this;
    }

    @Override
    public void runAll(List<Call> calls) {
        for (LaunchBatch batch : LaunchBatch.of(calls, canFault)) {
            Gpu.Loaded kernel = gpu.load(batch.source());
            synchronized (this) {
                enter();
                launcher.run(batch, kernel);
            }
        }
    }

    @Override
    public synchronized long freeBytes() {
        enter();
        return allocator.freeBytes();
    }

    @Override
    public synchronized @Nullable Replay record(Runnable work) {
        enter();
        LaunchGraph graph = new LaunchGraph();
        boolean replayable = false;
        launcher.recordInto(graph);
        try {
            work.run();
            replayable = graph.instantiate();
        } finally {
            launcher.recordInto(null);
            if (!replayable) {
                graph.close();
            }
        }
        if (!replayable) {
            return null;
        }
        graphs.add(graph);
        return new Replay() {
            @Override
            public void run() {
                replay(graph);
            }

            @Override
            public void close() {
                discard(graph);
            }
        };
    }

    private synchronized void discard(LaunchGraph graph) {
        if (!closed && graphs.remove(graph)) {
            context.makeCurrent();
            graph.close();
        }
    }

    private synchronized void replay(LaunchGraph graph) {
        enter();
        graph.launch(streamHandle());
    }

    @Override
    public CudaBackend sibling() {
        return open(context.model().ordinal());
    }

    @Override
    public synchronized Runnable pin(ByteBuffer buffer) {
        enter();
        Pointer pointer = Pointer.to(buffer);
        int result = Driver.resultOf(() -> JCudaDriver.cuMemHostRegister(pointer, buffer.capacity(), 0));
        if (result == CUresult.CUDA_ERROR_NOT_SUPPORTED || result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
            // Copies are then slower, but right.
            return () -> {};
        }
        check(result);
        return () -> {
            context.makeCurrent();
            check(() -> JCudaDriver.cuMemHostUnregister(pointer));
        };
    }

    @Override
    public synchronized void synchronize() {
        enter();
        check(() -> JCudaDriver.cuStreamSynchronize(stream));
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        context.makeCurrent();
        check(() -> JCudaDriver.cuStreamSynchronize(stream));
        for (Allocation allocation : live) {
            allocation.freed = true;
            allocator.free(allocation.address);
        }
        live.clear();
        graphs.forEach(LaunchGraph::close);
        allocator.freeSpares();
        launcher.close();
        transfers.close();
        check(() -> JCudaDriver.cuStreamSynchronize(stream));
        allocator.trim();
        if (ownsStream) {
            check(() -> JCudaDriver.cuStreamDestroy(stream));
        }
    }

    private void enter() {
        checkOpen();
        context.makeCurrent();
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The device " + name() + " is closed. Close it only after its last use.");
        }
    }

    /** It is borrowed unless it is among the live ones. */
    private final class Allocation implements Memory {
        private final long address;
        private final long bytes;
        private boolean freed;
        private volatile boolean temporary;

        Allocation(long address, long bytes) {
            this.address = address;
            this.bytes = bytes;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public long address() {
            return address;
        }

        @Override
        public void close() {
            synchronized (CudaBackend.this) {
                LaunchGraph recording = launcher.recording();
                if (recording != null) {
                    recording.keep(this);
                    return;
                }
                freed = true;
                if (!closed && live.remove(this)) {
                    allocator.recycle(address, bytes);
                }
            }
        }
    }
}
