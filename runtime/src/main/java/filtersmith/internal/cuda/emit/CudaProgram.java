package filtersmith.internal.cuda.emit;

import filtersmith.internal.backend.Call;
import filtersmith.internal.graph.Binding;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The kernels of one schedule for one alignment. It serves any numbers of its task's kinds, and holds no device state. */
public final class CudaProgram {
    private final KernelSource source;
    final KernelArguments arguments;
    final boolean batches;
    private final Launches launches;
    private final StageKey[] keys;
    private final List<List<StageBytes.Field>> fields;

    /** What a schedule adds to the argument of a call, and the grids that it launches. */
    interface Launches {
        void launch(Call call, ByteBuffer to, Launcher device, GridLauncher grids);
    }

    /** The source settles where a stage's numbers go, so planning it again adds nothing to a filter's memory. */
    private record StageKey(KernelSource source, int stage) {}

    private static final class Remembered {
        private volatile @Nullable StageBytes bytes;
    }

    CudaProgram(KernelSource source, KernelArguments arguments, int stages, boolean batches, Launches launches) {
        this.source = source;
        this.arguments = arguments;
        this.batches = batches;
        this.launches = launches;
        keys = IntStream.range(0, stages)
                .mapToObj(stage -> new StageKey(source, stage))
                .toArray(StageKey[]::new);
        fields = IntStream.range(0, stages).mapToObj(arguments.layout::fieldsOf).toList();
    }

    public KernelSource source() {
        return source;
    }

    public void launch(Call call, Launcher launcher) {
        launch(call, launcher, launcher);
    }

    void launch(Call call, Launcher device, GridLauncher grids) {
        ByteBuffer to = device.arguments();
        for (int stage = 0; stage < keys.length; stage++) {
            Binding binding = call.pass().steps().get(stage).node().binding();
            Remembered known = binding.derived(keys[stage], Remembered.class, Remembered::new);
            StageBytes bytes = known.bytes;
            if (bytes == null) {
                bytes = new StageBytes(fields.get(stage), argumentBytes(), binding);
                known.bytes = bytes;
            }
            bytes.copyTo(to, stage == 0, device);
        }
        arguments.putImages(to, call, device);
        launches.launch(call, to, device, grids);
    }

    public int argumentBytes() {
        return arguments.layout.size();
    }
}
