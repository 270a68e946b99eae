package filtersmith.benchmarks.jobs;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Measured;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A job on a device, ready to run fused or step by step. Calls rotate among sets of images by their number. */
public final class JobRun implements AutoCloseable {
    private final WholeJob job;
    private final List<List<Image>> inputs;
    private final StepByStep steps;
    private final List<List<Image>> results;
    private final List<Supplier<List<Measured<?>>>> calls;
    private final Graph<List<Image>, Object> graph;
    private final boolean isFilter;
    /** By set. They stay open until its next turn, so that new results rotate as the steps' do. */
    private final Map<Integer, Outcome> latest = new HashMap<>();

    /** Takes the job's inputs for each set, which stay the caller's. */
    public JobRun(WholeJob job, List<List<Image>> inputs) {
        this.job = job;
        this.inputs = inputs;
        steps = new StepByStep(job, inputs.get(0));
        results = inputs.stream()
                .map(set -> steps.createResults(set.get(0).device()))
                .toList();
        calls = IntStream.range(0, inputs.size())
                .mapToObj(i -> steps.on(inputs.get(i), results.get(i)))
                .toList();
        graph = Graph.of(job.method());
        isFilter = steps.isFilter();
    }

    /** Runs the graph: into an existing image if it gives one, and else into new ones, which is all that it can do. */
    public void fused(int call) {
        int set = call % inputs.size();
        if (!isFilter) {
            Optional.ofNullable(latest.remove(set)).ifPresent(Outcome::close);
            latest.put(set, Outcome.of(graph.apply(inputs.get(set))));
        } else {
            graph.run(inputs.get(set), results.get(set).get(0));
        }
    }

    /** Runs the steps one by one. */
    public void stepByStep(int call) {
        calls.get(call % inputs.size()).get().forEach(Measured::close);
    }

    /** Throws if the graph's results differ from its steps'. */
    public void check() {
        Outcome expected = new Outcome(results.get(0), calls.get(0).get());
        try (Outcome actual = Outcome.of(graph.apply(inputs.get(0)))) {
            actual.requireSame(job.toString(), expected);
            // Filling an existing image may take other kernels.
            fused(0);
            actual.requireSame(job.toString(), expected);
        }
        expected.measurements().forEach(Measured::close);
    }

    /** Returns what {@link Graph#plan} says. */
    public String plan() {
        return graph.plan(inputs.get(0));
    }

    /** Returns how many passes the graph takes. Hysteresis is one, though it has several kernels. */
    public int passes() {
        return (int) plan().lines().count() - 1;
    }

    /** Returns how many calls the steps take. */
    public int steps() {
        return steps.count();
    }

    /** Returns each set's inputs. */
    public List<List<Image>> inputs() {
        return inputs;
    }

    /** Returns each set's images for results. */
    public List<List<Image>> results() {
        return results;
    }

    @Override
    public void close() {
        latest.values().forEach(Outcome::close);
        steps.close();
    }
}
