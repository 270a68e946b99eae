package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Tally;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a loop once. It holds one state between rounds, and waits for each round's measurements. */
final class LoopRun implements AutoCloseable {
    private final Loop loop;
    private final Backend backend;
    private final Plan plan;

    /** The present state, and then the images that stay as they are. */
    private final List<View> inputs;

    private List<View> lastResults = List.of();

    private LoopRun(Loop loop, Backend backend, List<View> inputs) {
        this.loop = loop;
        this.backend = backend;
        this.inputs = new ArrayList<>(inputs);
        plan = Plan.of(backend, loop.round());
    }

    /** Computes some results of one loop, each into its output. */
    static void run(List<Loop.Result> wanted, Backend backend, List<View> inputs, List<View> outputs) {
        try (LoopRun run = new LoopRun(wanted.get(0).loop(), backend, inputs)) {
            ByteBuffer outcome = run.rounds();
            for (int i = 0; i < wanted.size(); i++) {
                int index = wanted.get(i).index();
                if (index < run.loop.stateSize()) {
                    backend.copy(run.inputs.get(index).rows(), outputs.get(i).rows());
                } else {
                    backend.upload(outcome, outcome.capacity(), outputs.get(i).rows());
                }
            }
        }
    }

    /** Returns the pixels of the outcome. */
    private ByteBuffer rounds() {
        int rounds = 0;
        boolean converged = false;
        for (; !converged && rounds < loop.most(); rounds++) {
            Cancellation.current().check();
            converged = loop.judge().isDone(round());
        }
        loop.judge().ended(rounds, converged);
        return ByteBuffer.allocate(Math.toIntExact(Loop.OUTCOME.bytes()))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(rounds)
                .putDouble(converged ? 1 : 0)
                .flip();
    }

    private Map<Integer, Tally> round() {
        List<View> results = plan.runIntoNew(backend, inputs, true);
        close();
        lastResults = results;
        Map<Integer, Tally> tallies = new HashMap<>();
        for (int i = 0; i < results.size(); i++) {
            if (i < loop.stateSize()) {
                inputs.set(i, results.get(i));
            } else {
                KernelNode measurement = (KernelNode) loop.round().results().get(i);
                tallies.put(
                        measurement.id(),
                        Tallies.download(
                                backend, measurement.tally(), results.get(i).memory()));
            }
        }
        return tallies;
    }

    @Override
    public void close() {
        lastResults.forEach(result -> result.memory().close());
    }
}
