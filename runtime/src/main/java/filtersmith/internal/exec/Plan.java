package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.OtherBoxes;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The passes that compute a graph's results, in order. It holds no pixels, so it serves all images that are placed alike.
 * Each input is given as a view that starts at its region's corner, in a parent that holds what the bounds ask for.
 */
public final class Plan {
    private final Dataflow flow;
    private final Function<Node, Area> wanted;
    private final Bounds bounds;
    private final List<PlannedPass> passes = new ArrayList<>();
    /** By id: the index of the last pass that reads a node. */
    private final int[] lastReader;
    /** Whether there is one pass, which takes the inputs as they are. */
    private final boolean direct;

    private Plan(Grouping grouping, Dataflow flow, Function<Node, Area> wanted) {
        this.flow = flow;
        this.wanted = wanted;
        bounds = Bounds.of(flow, wanted);
        lastReader = new int[flow.nodes().size()];
        Deque<PrimitiveNode> primitives = new ArrayDeque<>(flow.primitives());
        for (List<KernelNode> line : flow.lines()) {
            while (!primitives.isEmpty()
                    && primitives.getFirst().id() < line.get(0).id()) {
                add(new PrimitivePass(primitives.removeFirst()));
            }
            int first = 0;
            for (Group group : PlanCache.groupsOf(grouping, line)) {
                add(PlacedPass.of(group, line.subList(first, first + group.steps()), bounds));
                first += group.steps();
            }
        }
        primitives.forEach(primitive -> add(new PrimitivePass(primitive)));
        for (Node result : flow.results()) {
            lastReader[result.id()] = passes.size();
        }
        direct = passes.size() == 1
                && passes.get(0) instanceof PlacedPass only
                && only.frame().equals(only.first().shape().area())
                && only.sources().equals(flow.inputs())
                && seesAllThatExists(only.first());
    }

    private Plan(Plan model, KernelNode node) {
        flow = model.flow.with(node);
        wanted = model.wanted;
        bounds = model.bounds;
        lastReader = model.lastReader;
        direct = model.direct;
        for (PlannedPass pass : model.passes) {
            passes.add(pass instanceof PlacedPass kernels ? kernels.with(node) : pass);
        }
    }

    /** Returns this plan with other arguments for one of its kernels, if those only change what that resamples. */
    public Optional<Plan> withOtherBoxes(int kernel, Binding arguments) {
        return OtherBoxes.of(flow.kernels().get(kernel), arguments).map(node -> new Plan(this, node));
    }

    private void add(PlannedPass pass) {
        pass.sources().forEach(source -> lastReader[source.id()] = passes.size());
        passes.add(pass);
    }

    private static boolean seesAllThatExists(KernelNode node) {
        return IntStream.range(0, node.inputs().size())
                .allMatch(i ->
                        node.extentOf(i).equals(node.inputs().get(i).domain().extent()));
    }

    /** Plans whole results. */
    public static Plan of(Backend backend, Dataflow flow) {
        return new Plan(backend.grouping(), flow, result -> result.shape().area());
    }

    /** Plans a part of the results. */
    public static Plan ofTile(Backend backend, Dataflow flow, Area tile) {
        return new Plan(backend.grouping(), flow, result -> tile);
    }

    public Dataflow flow() {
        return flow;
    }

    public Bounds bounds() {
        return bounds;
    }

    /** Returns a line for each pass, such as {@code Box + Threshold -> 8uC3}. */
    public List<String> describe() {
        return passes.stream().map(PlannedPass::describe).toList();
    }

    /** Computes the one result into existing pixels, which may overlap the inputs. */
    public void runInto(Backend backend, List<View> inputs, View destination) {
        if (direct) {
            runLast(backend, inputs, inputs, destination);
            return;
        }
        Cancellation.current().run(() -> runPassesInto(backend, inputs, destination));
    }

    private void runPassesInto(Backend backend, List<View> inputs, View destination) {
        try (Buffers buffers = new Buffers(flow, inputs)) {
            for (int i = 0; i < passes.size() - 1; i++) {
                run(backend, i, buffers, true);
            }
            if (passes.isEmpty()) {
                ImageCopies.copy(backend, buffers.of(flow.results().get(0), wanted), backend, destination);
            } else {
                runLast(backend, inputs, passes.get(passes.size() - 1).inputs(buffers.views), destination);
            }
        }
    }

    /**
     * Only the last pass writes the destination, so only what that reads can be spoilt. But on the heap an interrupt may
     * stop it halfway, which must not cost the caller an input.
     */
    private void runLast(Backend backend, List<View> inputs, List<View> read, View destination) {
        PlannedPass last = passes.get(passes.size() - 1);
        boolean overlaps = false;
        for (int i = 0; i < inputs.size(); i++) {
            overlaps |= (lastReader[flow.inputs().get(i).id()] == passes.size() - 1 || backend.accelerator() == null)
                    && Overlap.mayShare(inputs.get(i).memory(), destination.memory())
                    && reads(inputs, i)
                            .filter(rows -> Overlap.between(rows, destination.rows()))
                            .isPresent();
        }
        if (!overlaps) {
            last.run(backend, read, destination);
            return;
        }
        View aside = Views.allocateAside(backend, destination);
        try {
            if (last instanceof PlacedPass kernels && kernels.pass().alpha() == Alpha.KEPT) {
                backend.copy(destination.rows(), aside.rows());
            }
            last.run(backend, read, aside);
            backend.copy(aside.rows(), destination.rows());
        } finally {
            aside.memory().close();
        }
    }

    /** Returns the bytes that are read of an input, unless it leads to no result. */
    public Optional<Rows> reads(List<View> inputs, int index) {
        Node input = flow.inputs().get(index);
        return flow.isUsed(input)
                ? Optional.of(inputs.get(index).region(bounds.of(input)).rows())
                : Optional.empty();
    }

    /**
     * Computes each result into new pixels, whose memory the caller closes; from a pool, if they are temporary. A
     * measurement gives its tally.
     */
    public List<View> runIntoNew(Backend backend, List<View> inputs, boolean temporary) {
        return Cancellation.current().get(() -> runPassesIntoNew(backend, inputs, temporary));
    }

    private List<View> runPassesIntoNew(Backend backend, List<View> inputs, boolean temporary) {
        List<View> results = new ArrayList<>(flow.results().size());
        try (Buffers buffers = new Buffers(flow, inputs)) {
            for (int i = 0; i < passes.size(); i++) {
                run(
                        backend,
                        i,
                        buffers,
                        temporary || lastReader[passes.get(i).last().id()] < passes.size());
            }
            for (Node result : flow.results()) {
                View view = buffers.of(result, wanted);
                if (bounds.of(result).equals(wanted.apply(result)) && buffers.release(result)) {
                    results.add(view);
                } else {
                    // It is an input, is returned twice, or was computed with neighbours that a later window read.
                    results.add(Views.allocate(backend, view.shape(), false));
                    backend.copy(view.rows(), results.get(results.size() - 1).rows());
                }
            }
            return results;
        } catch (RuntimeException | Error e) {
            results.forEach(result -> result.memory().close());
            throw e;
        }
    }

    private void run(Backend backend, int index, Buffers buffers, boolean temporary) {
        PlannedPass pass = passes.get(index);
        Shape shape = pass.outputShape();
        View output = temporary || pass.last().measures()
                ? Views.allocateTemporary(backend, shape)
                : Views.allocate(backend, shape, false);
        buffers.own(pass.last(), output.memory());
        pass.run(backend, pass.inputs(buffers.views), output);
        pass.hold(buffers.views, output);
        for (Node source : pass.sources()) {
            if (lastReader[source.id()] == index) {
                buffers.free(source);
            }
        }
    }

    /** Returns the shapes of the images between the passes of a graph with one result. */
    public List<Shape> intermediates() {
        return passes.stream()
                .limit(Math.max(0, passes.size() - 1))
                .map(PlannedPass::outputShape)
                .toList();
    }

    public int passCount() {
        return passes.size();
    }

    /** Returns whether a kernel writes the one result, and so can encode it. */
    public boolean endsInKernel() {
        return flow.results().get(0) instanceof KernelNode;
    }

    /** Returns whether it has passes, and each is a {@link #call} that writes an image. */
    public boolean consistsOfCalls() {
        return !passes.isEmpty()
                && passes.stream()
                        .allMatch(pass ->
                                pass instanceof PlacedPass && !pass.last().measures());
    }

    /** Returns the call of one pass for a caller who runs them itself, given the outputs of this pass and the earlier. */
    public Call call(int index, List<View> inputs, List<View> outputs) {
        List<View> read = inputs;
        if (!direct) {
            Buffers buffers = new Buffers(flow, inputs);
            for (int i = 0; i < index; i++) {
                passes.get(i).hold(buffers.views, outputs.get(i));
            }
            read = passes.get(index).inputs(buffers.views);
        }
        return new Call(((PlacedPass) passes.get(index)).pass(), read, outputs.get(index));
    }
}
