package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.OtherBoxes;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The passes that compute a graph's results, in order. It holds no pixels, so it serves all images that are placed alike.
 * Each input is given as a view that starts at its region's corner, in a parent that holds what the bounds ask for.
 */
public final class Plan {
    private final Dataflow flow;
    private final Function<Node, Area> wanted;
    private final Bounds bounds;
    private final List<PlannedPass> passes;
    /** By id: the index of the last pass that reads a node, or -1. */
    private final int[] lastReader;
    /** By id: the index of a node among the results, or -1. */
    private final int[] resultIndex;
    /** Whether there is one pass, which takes the inputs as they are, and writes just the results. */
    private final boolean direct;
    /** Whether it has begun to run. Threads that race both prepare it. */
    private volatile boolean prepared;

    private Plan(Grouping<?> grouping, Dataflow flow, Function<Node, Area> wanted) {
        this.flow = flow;
        this.wanted = wanted;
        bounds = Bounds.of(flow, wanted);
        List<PlannedPass> unordered = new ArrayList<>();
        Cluster.allOf(grouping, flow).forEach(cluster -> unordered.addAll(cluster.placed(grouping, bounds)));
        Loop.together(flow.primitives()).forEach(nodes -> unordered.add(new PrimitivePass(nodes)));
        passes = unordered.size() < 2
                ? unordered
                : Lifetimes.order(flow, unordered, node -> storedShape(node).bytes())
                        .trips();
        lastReader = new int[flow.nodes().size()];
        Arrays.fill(lastReader, -1);
        resultIndex = lastReader.clone();
        for (int i = 0; i < passes.size(); i++) {
            for (Node source : passes.get(i).sources()) {
                lastReader[source.id()] = i;
            }
        }
        for (int i = flow.results().size() - 1; i >= 0; i--) {
            resultIndex[flow.results().get(i).id()] = i;
        }
        direct = passes.size() == 1 && passes.get(0) instanceof PlacedPass only && isDirect(only);
    }

    private Plan(Plan model, Dataflow other) {
        flow = other;
        prepared = model.prepared;
        wanted = model.wanted;
        bounds = model.bounds;
        lastReader = model.lastReader;
        resultIndex = model.resultIndex;
        direct = model.direct;
        passes = new ArrayList<>(model.passes);
        passes.replaceAll(pass -> pass instanceof PlacedPass kernels ? kernels.withNodesOf(other) : pass);
    }

    /** Returns this plan with other arguments for one of its kernels, if those only change what that resamples. */
    public Optional<Plan> withOtherBoxes(int kernel, Binding arguments) {
        return OtherBoxes.of(flow.kernels().get(kernel), arguments).map(node -> new Plan(this, flow.with(node)));
    }

    /** Returns this plan for a graph in which only numbers have changed, and none that shapes code or bounds. */
    public Optional<Plan> withValuesOf(Dataflow other, Grouping<?> grouping) {
        boolean alike = flow.matches(
                other,
                (ours, theirs) -> ours.binding().equals(theirs.binding())
                        || (ours.binding().readsLike(theirs.binding())
                                && !ours.measures()
                                && !ours.tiled()
                                && grouping.kindOf(ours).equals(grouping.kindOf(theirs))));
        return alike ? Optional.of(new Plan(this, other)).filter(Plan::suitsItsGroups) : Optional.empty();
    }

    private boolean suitsItsGroups() {
        for (PlannedPass each : passes) {
            if (each instanceof PlacedPass placed && !placed.pass().suitsItsGroup()) {
                return false;
            }
        }
        return true;
    }

    private boolean isDirect(PlacedPass only) {
        boolean same =
                Dataflow.sameIds(only.sources(), flow.inputs()) && Dataflow.sameIds(only.targets(), flow.results());
        for (int i = 0; same && i < flow.inputs().size(); i++) {
            same = only.pass().takesAsItIs(i);
        }
        for (Node result : flow.results()) {
            same &= isComputedAsWanted(result);
        }
        return same;
    }

    /** Plans whole results. */
    public static Plan of(Backend backend, Dataflow flow) {
        return new Plan(backend.grouping(), flow, result -> result.shape().area());
    }

    /** Plans a part of the results. */
    public static Plan ofTile(Backend backend, Dataflow flow, Area tile) {
        return new Plan(backend.grouping(), flow, result -> tile);
    }

    /** Returns the most bytes that a graph of kernels holds at once beside its inputs, if no group declines. */
    public static double usualPeak(Grouping<?> grouping, Dataflow flow, ToDoubleFunction<Node> bytesOf) {
        return Lifetimes.order(flow, Cluster.allOf(grouping, flow), bytesOf).peak();
    }

    /** Returns the most bytes that it holds at once beside its inputs. */
    public double peak(ToDoubleFunction<Node> bytesOf) {
        double alive = 0;
        double peak = 0;
        for (int i = 0; i < passes.size(); i++) {
            alive += passes.get(i).targets().stream().mapToDouble(bytesOf).sum();
            peak = Math.max(peak, alive);
            alive -= dyingAt(i).stream().mapToDouble(bytesOf).sum();
        }
        return peak;
    }

    /** Returns the intermediates that a pass is the last to read, each once. */
    List<Node> dyingAt(int pass) {
        List<Node> sources = passes.get(pass).sources();
        Map<Integer, Node> dying = new LinkedHashMap<>();
        for (Node source : sources) {
            if (diesAt(source, pass) && !source.inputs().isEmpty()) {
                dying.put(source.id(), source);
            }
        }
        return List.copyOf(dying.values());
    }

    boolean diesAt(Node node, int pass) {
        return lastReader[node.id()] == pass && resultIndex[node.id()] < 0;
    }

    public Dataflow flow() {
        return flow;
    }

    public Bounds bounds() {
        return bounds;
    }

    List<PlannedPass> passes() {
        return passes;
    }

    Function<Node, Area> wanted() {
        return wanted;
    }

    boolean isDirect() {
        return direct;
    }

    /** Returns where a node first occurs among the results, or -1. */
    int resultIndexOf(Node node) {
        return resultIndex[node.id()];
    }

    /** Returns whether a result is computed with no neighbours for a later window. */
    boolean isComputedAsWanted(Node result) {
        return bounds.of(result).equals(wanted.apply(result));
    }

    /** Returns the shape of what a pass writes for a node, which for a measurement is the tally. */
    Shape storedShape(Node node) {
        return node instanceof KernelNode kernel && kernel.measures()
                ? kernel.tally().shape()
                : node.shape().of(bounds.of(node));
    }

    /** Computes the one result into existing pixels, which may overlap the inputs. */
    public void runInto(Backend backend, List<View> inputs, View destination) {
        runInto(backend, inputs, List.of(destination));
    }

    /**
     * Computes each result into existing pixels, which may overlap the inputs but not each other. Of several results, none
     * is an input.
     */
    public void runInto(Backend backend, List<View> inputs, List<View> destinations) {
        if (direct && !spoilsAny(inputs, destinations)) {
            passes.get(0).run(backend, inputs, destinations);
        } else {
            prepareOnce(backend, inputs, destinations);
            Cancellation.current().run(() -> PlanRun.into(this, backend, inputs, destinations));
        }
    }

    private boolean spoilsAny(List<View> inputs, List<View> destinations) {
        boolean spoils = false;
        for (int i = 0; i < destinations.size(); i++) {
            spoils |= spoils(inputs, destinations.get(i), 0);
        }
        return spoils;
    }

    /** Returns whether writing some pixels changes what is read of an input from this pass on. */
    boolean spoils(List<View> inputs, View destination, int pass) {
        boolean spoils = false;
        for (int i = 0; i < inputs.size(); i++) {
            Node input = flow.inputs().get(i);
            spoils |= lastReader[input.id()] >= pass
                    && Overlap.mayShare(inputs.get(i).memory(), destination.memory())
                    && Overlap.between(inputs.get(i).region(bounds.of(input)).rows(), destination.rows());
        }
        return spoils;
    }

    /** Returns the pixels that are read of an input, or null if it leads to no result. */
    public @Nullable View reads(List<View> inputs, int index) {
        Node input = flow.inputs().get(index);
        return flow.isUsed(input) ? inputs.get(index).region(bounds.of(input)) : null;
    }

    /**
     * Computes each result into new pixels, whose memory the caller closes; from a pool, if they are temporary. A
     * measurement gives its tally.
     */
    public List<View> runIntoNew(Backend backend, List<View> inputs, boolean temporary) {
        prepareOnce(backend, inputs, List.of());
        return Cancellation.current().get(() -> PlanRun.intoNew(this, backend, inputs, temporary));
    }

    /** Compiles its kernels, for results that go into new images. The inputs need no memory. */
    public void compile(Backend backend, List<View> inputs) {
        PlanWalk.prepare(this, backend, inputs, List.of());
    }

    private void prepareOnce(Backend backend, List<View> inputs, List<View> destinations) {
        if (!prepared && passes.size() > 1 && backend.accelerator() != null) {
            PlanWalk.prepare(this, backend, inputs, destinations);
            prepared = true;
        }
    }

    public int passCount() {
        return passes.size();
    }

    /** Returns whether a kernel writes the one result, and so can encode it. */
    public boolean endsInKernel() {
        return flow.results().get(0) instanceof KernelNode;
    }
}
