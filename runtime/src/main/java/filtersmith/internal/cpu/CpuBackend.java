package filtersmith.internal.cpu;

import filtersmith.DeviceException;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.cpu.fusion.Joining;
import filtersmith.internal.cpu.fusion.StripGrouping;
import filtersmith.internal.cpu.measure.Measuring;
import filtersmith.internal.cpu.objects.DistanceRows;
import filtersmith.internal.cpu.objects.RunLabels;
import filtersmith.internal.cpu.objects.SeededRuns;
import filtersmith.internal.cpu.rows.VectorLoops;
import filtersmith.internal.graph.DistanceTransform;
import filtersmith.internal.graph.Hysteresis;
import filtersmith.internal.graph.Labelling;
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
    public Grouping<?> grouping() {
        return new StripGrouping(threads);
    }

    @Override
    protected void runJoined(Call call) {
        try {
            Joining.run(this, call, threads);
        } catch (OutOfMemoryError e) {
            throw noRoom("the row buffers of " + call.pass().names(), "use fewer threads or smaller masks", e);
        }
    }

    @Override
    protected void compute(Call call) {
        try {
            Filtering.run(call, threads);
        } catch (OutOfMemoryError e) {
            throw noRoom("the row buffers of " + nameOf(call), "use fewer threads or a smaller mask", e);
        }
    }

    @Override
    protected Tally tallyOf(Call call) {
        try {
            return Measuring.tallyOf(call, threads);
        } catch (OutOfMemoryError e) {
            throw noRoom("the buffers of " + nameOf(call), "use fewer threads, fewer bins or a smaller mask", e);
        }
    }

    @Override
    protected void computePrimitive(Primitive operation, List<View> inputs, View output) {
        try {
            if (operation instanceof Labelling labelling) {
                RunLabels.write(labelling, inputs.get(0), output, threads);
            } else if (operation instanceof Hysteresis hysteresis) {
                SeededRuns.write(hysteresis, inputs.get(0), output, threads);
            } else if (operation instanceof DistanceTransform) {
                DistanceRows.write(inputs.get(0), output, threads);
            } else {
                throw new AssertionError(operation);
            }
        } catch (OutOfMemoryError e) {
            throw noRoom("the working memory of " + operation.name(), "close other images", e);
        }
    }

    private static String nameOf(Call call) {
        return call.binding().definition().name();
    }

    private static DeviceException noRoom(String what, String remedy, OutOfMemoryError cause) {
        return new DeviceException(
                "The Java heap has no room for " + what + ". Raise the limit with -Xmx, or " + remedy + ".", cause);
    }
}
