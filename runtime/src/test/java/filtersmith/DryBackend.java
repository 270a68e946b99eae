package filtersmith;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.Planner;
import filtersmith.internal.graph.Primitive;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Holds no pixels and runs nothing: it only passes on the calls that a GPU would get. */
public record DryBackend(Consumer<Call> listener, Accelerator accelerator) implements Backend {
    public DryBackend(Consumer<Call> listener) {
        this(listener, null);
    }

    private record Nothing(long bytes) implements Memory {
        @Override
        public void close() {}
    }

    @Override
    public String name() {
        return "dry";
    }

    @Override
    public String description() {
        return "no hardware";
    }

    @Override
    public long stepFor(long rowBytes) {
        return (rowBytes + 15) / 16 * 16;
    }

    @Override
    public Memory allocate(long bytes, boolean zeroed) {
        return new Nothing(bytes);
    }

    @Override
    public void upload(ByteBuffer source, long sourceStep, Rows destination) {}

    @Override
    public void download(Rows source, ByteBuffer destination, long destinationStep) {}

    @Override
    public void copy(Rows source, Rows destination) {}

    @Override
    public void run(Call call) {
        listener.accept(call);
    }

    @Override
    public void run(Primitive operation, List<View> inputs, View output) {}

    @Override
    public Grouping<?> grouping() {
        return Planner.INSTANCE;
    }

    @Override
    public long freeBytes() {
        return Long.MAX_VALUE;
    }

    @Override
    public void synchronize() {}

    @Override
    public void close() {}
}
