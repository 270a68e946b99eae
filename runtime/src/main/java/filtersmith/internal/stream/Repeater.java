package filtersmith.internal.stream;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a graph again and again on the same input pixels, as one launch for as long as it stays the same. */
public final class Repeater implements AutoCloseable {
    /** Beyond this, launches cost nothing beside the copies, and a replay would only hold on to every intermediate. */
    private static final int MOST_REPLAYED_PIXELS = 1 << 20;

    private final Backend backend;
    private @Nullable Plan plan;
    private List<View> results = List.of();
    private Accelerator.@Nullable Replay replay;
    private boolean triedReplay;

    public Repeater(Backend backend) {
        this.backend = backend;
    }

    /** Returns the results, which hold until the next call. With {@code fixed}, the inputs lie where they always do. */
    public List<View> run(Dataflow flow, List<View> inputs, boolean fixed) {
        Plan known = plan;
        if (known == null || results.isEmpty() || !known.flow().repeats(flow)) {
            close();
            plan = Plan.of(backend, flow);
            results = plan.runIntoNew(backend, inputs, true);
            return results;
        }
        Accelerator gpu = backend.accelerator();
        Shape shape = flow.results().get(0).shape();
        if (replay != null) {
            replay.run();
        } else if (gpu != null
                && fixed
                && !triedReplay
                && (long) shape.width() * shape.height() <= MOST_REPLAYED_PIXELS) {
            triedReplay = true;
            replay = gpu.record(() -> repeat(known, inputs));
        } else {
            repeat(known, inputs);
        }
        return results;
    }

    private void repeat(Plan known, List<View> inputs) {
        if (results.size() == 1 && !known.flow().results().get(0).measures()) {
            known.runInto(backend, inputs, results.get(0));
        } else {
            freeResults();
            results = known.runIntoNew(backend, inputs, true);
        }
    }

    private void freeResults() {
        results.forEach(result -> result.memory().close());
        results = List.of();
    }

    @Override
    public void close() {
        if (replay != null) {
            replay.close();
        }
        freeResults();
        replay = null;
        triedReplay = false;
    }
}
