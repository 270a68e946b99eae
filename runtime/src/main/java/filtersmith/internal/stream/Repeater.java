package filtersmith.internal.stream;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Dataflow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a graph again and again on the same input pixels, as one launch for as long as it stays the same. */
public final class Repeater implements AutoCloseable {
    /** Beyond this, launches cost nothing beside the copies, and a replay would only hold on to every intermediate. */
    private static final int MOST_REPLAYED_PIXELS = 1 << 20;

    private final Backend backend;
    private @Nullable Plan plan;
    private @Nullable View result;
    private Accelerator.@Nullable Replay replay;
    private boolean triedReplay;

    public Repeater(Backend backend) {
        this.backend = backend;
    }

    /** Returns the result, which holds until the next call. With {@code fixed}, the inputs lie where they always do. */
    public View run(Dataflow flow, List<View> inputs, boolean fixed) {
        Plan known = plan;
        View kept = result;
        if (known == null || kept == null || !known.flow().repeats(flow)) {
            close();
            plan = Plan.of(backend, flow);
            result = plan.runIntoNew(backend, inputs, true).get(0);
            return result;
        }
        Accelerator gpu = backend.accelerator();
        if (replay != null) {
            replay.run();
        } else if (gpu != null
                && fixed
                && !triedReplay
                && (long) kept.width() * kept.height() <= MOST_REPLAYED_PIXELS) {
            triedReplay = true;
            replay = gpu.record(() -> known.runInto(backend, inputs, kept));
        } else {
            known.runInto(backend, inputs, kept);
        }
        return kept;
    }

    @Override
    public void close() {
        if (replay != null) {
            replay.close();
        }
        if (result != null) {
            result.memory().close();
        }
        replay = null;
        result = null;
        triedReplay = false;
    }
}
