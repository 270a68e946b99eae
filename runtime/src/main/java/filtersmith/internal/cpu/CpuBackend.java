package filtersmith.internal.cpu;

import filtersmith.DeviceException;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.backend.heap.PlainObjects;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.cpu.rows.VectorLoops;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Tally;
import java.util.List;

/** Filters images on the heap with generated row loops, on several threads. */
public final class CpuBackend extends HostBackend {
    private final int threads;

    public CpuBackend(int threads) {
        this.threads = threads;
    }

    @Override
    public String name() {
        return "cpu";
    }

    @Override
    public String description() {
        return System.getProperty("os.arch") + " CPU, " + threads + (threads == 1 ? " thread" : " threads")
                + (VectorLoops.AVAILABLE == null ? "" : ", with the Vector API");
    }

    @Override
    protected void compute(Call call) {
        try {
            new Job(call, Tiling.of(call, threads)).run();
        } catch (OutOfMemoryError e) {
            throw new DeviceException(
                    "The Java heap has no room for the row buffers of "
                            + call.binding().definition().name()
                            + ". Raise the limit with -Xmx, or use fewer threads or a smaller mask.",
                    e);
        }
    }

    @Override
    protected Tally tallyOf(Call call) {
        return PlainRows.tallyOf(call);
    }

    @Override
    protected void computePrimitive(Primitive operation, List<View> inputs, View output) {
        PlainObjects.compute(operation, inputs.get(0), output);
    }
}
