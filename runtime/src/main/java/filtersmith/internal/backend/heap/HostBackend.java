package filtersmith.internal.backend.heap;

import filtersmith.internal.backend.Apart;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** The memory of the two back ends that work on the Java heap. Every call is finished when it returns. */
public abstract class HostBackend implements Backend {
    /** Weak, so that the collector frees forgotten images. */
    private final Set<HostMemory> allocations = Collections.newSetFromMap(new WeakHashMap<>());

    private final SpareArrays spares = new SpareArrays();
    private boolean closed;

    @Override
    public final long stepFor(long rowBytes) {
        return rowBytes;
    }

    @Override
    public final Memory allocate(long bytes, boolean zeroed) {
        return register(new HostMemory(HostMemory.newArray(bytes), array -> {}));
    }

    @Override
    public final Memory allocateTemporary(long bytes) {
        byte[] spare = spares.take(bytes);
        return register(new HostMemory(spare != null ? spare : HostMemory.newArray(bytes), spares::keep));
    }

    @Override
    public final long freeBytes() {
        Runtime heap = Runtime.getRuntime();
        // Garbage counts as used, so a full heap may still have room.
        long free = Math.max(heap.maxMemory() - heap.totalMemory() + heap.freeMemory(), heap.maxMemory() / 8);
        return Math.min(free, Integer.MAX_VALUE);
    }

    private Memory register(HostMemory memory) {
        synchronized (this) {
            checkOpen();
            allocations.add(memory);
        }
        return memory;
    }

    @Override
    public final void upload(ByteBuffer source, long sourceStep, Rows destination) {
        byte[] array = HostMemory.arrayOf(destination.memory());
        for (int y = 0; y < destination.count(); y++) {
            int from = (int) (source.position() + y * sourceStep);
            source.get(from, array, start(destination, y), (int) destination.rowBytes());
        }
    }

    @Override
    public final void download(Rows source, ByteBuffer destination, long destinationStep) {
        byte[] array = HostMemory.arrayOf(source.memory());
        for (int y = 0; y < source.count(); y++) {
            int to = (int) (destination.position() + y * destinationStep);
            destination.put(to, array, start(source, y), (int) source.rowBytes());
        }
    }

    @Override
    public final void copy(Rows source, Rows destination) {
        byte[] from = HostMemory.arrayOf(source.memory());
        byte[] to = HostMemory.arrayOf(destination.memory());
        for (int y = 0; y < source.count(); y++) {
            System.arraycopy(from, start(source, y), to, start(destination, y), (int) source.rowBytes());
        }
    }

    @Override
    public final void run(Call call) {
        if (call.output().encoding() == Encoding.PIXELS) {
            runPlain(call);
            return;
        }
        View plain = Views.allocateTemporary(this, call.output().shape());
        try {
            runPlain(new Call(call.pass(), call.inputs(), plain));
            EncodedRows.write(plain, call.output());
        } finally {
            plain.memory().close();
        }
    }

    private void runPlain(Call call) {
        if (call.pass().steps().size() > 1) {
            runJoined(call);
        } else if (call.measures()) {
            tallyOf(call)
                    .writeTo(ByteBuffer.wrap(HostMemory.arrayOf(call.output().memory())));
        } else {
            compute(call);
        }
    }

    /** Runs several steps whose outputs have plain pixels. */
    protected void runJoined(Call call) {
        Apart.run(this, call);
    }

    /** Runs a measuring kernel. */
    protected abstract Tally tallyOf(Call call);

    @Override
    public final void run(Primitive operation, List<View> inputs, View output) {
        if (operation instanceof Readout readout) {
            ByteBuffer cells = ByteBuffer.wrap(HostMemory.arrayOf(inputs.get(0).memory()));
            Tallies.readOut(readout, Tally.from(readout.tally(), cells), this, output);
        } else {
            computePrimitive(operation, inputs, output);
        }
    }

    /** Runs a primitive that reads images. */
    protected abstract void computePrimitive(Primitive operation, List<View> inputs, View output);

    /** Runs a kernel whose output has plain pixels. */
    protected abstract void compute(Call call);

    @Override
    public final void synchronize() {
        checkOpen();
    }

    @Override
    public final synchronized void close() {
        closed = true;
        allocations.forEach(HostMemory::close);
        allocations.clear();
        spares.clear();
    }

    private synchronized void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The device " + name() + " is closed. Close it after its last use.");
        }
    }

    private static int start(Rows rows, int y) {
        return (int) (rows.offset() + y * rows.step());
    }
}
