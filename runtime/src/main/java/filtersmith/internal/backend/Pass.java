package filtersmith.internal.backend;

import filtersmith.internal.backend.Wiring.Access;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One trip through memory: a group with its filters' arguments and places, but with no pixels. */
public record Pass(Group group, Wiring<?> wiring, List<Step> steps, List<Output> outputs) {
    /**
     * One filter of a pass. Its pixels count from the corner of its frame.
     *
     * @param frame in the node's own coordinates. It holds the outputs of the step's grid, or is the picture if that is
     *     sampled within the pass
     * @param area what it must compute. Its readers meet their borders at the edges of this
     * @param x the {@code @X} at the frame's corner
     * @param y the {@code @Y} there
     * @param pictures by parameter, the outline of an input that is only computed; see {@link Call#input}
     */
    public record Step(KernelNode node, Area frame, Area area, int x, int y, List<@Nullable View> pictures) {
        /** Returns its area in the node's own coordinates. */
        public Area computed() {
            return area.moved(frame.left(), frame.top());
        }

        /** Returns the part of an input that lies under the frame, in that input's own coordinates. */
        Area frameOf(int parameter) {
            return frameOf(node, parameter, frame);
        }

        private static Area frameOf(KernelNode node, int parameter, Area frame) {
            Footprint footprint = node.binding().footprint(parameter);
            return footprint instanceof Footprint.Whole
                    ? node.inputs().get(parameter).shape().area()
                    : footprint instanceof Footprint.Halved ? frame.halved() : frame;
        }
    }

    /**
     * A step whose area is stored, or whose tally is.
     *
     * @param alpha through all the steps
     * @param alphaFrom if that is carried, the value whose fourth channel it is: an input, or a step that computes four
     * @param alphaX where the output's corner lies in that value
     */
    public record Output(int step, Alpha alpha, int alphaFrom, int alphaX, int alphaY) {}

    /** Places a group's nodes, given what each must compute in its own coordinates. */
    public static Pass of(Group group, Wiring<?> wiring, List<KernelNode> nodes, Function<Node, Area> computed) {
        Area[] frames = framesOf(wiring, nodes, computed);
        List<Step> steps = new ArrayList<>(nodes.size());
        for (KernelNode node : nodes) {
            int step = steps.size();
            Area frame = frames[wiring.grid(step)];
            @Nullable View[] pictures = new View[wiring.parameters(step)];
            for (int i = 0; i < pictures.length; i++) {
                if (!wiring.isInput(wiring.source(step, i))) {
                    Node source = node.inputs().get(i);
                    Area held = computed.apply(source);
                    View outline = View.outline(source.shape().of(held));
                    pictures[i] = place(
                            node, i, frame, outline.holding(held, source.shape().area()));
                }
            }
            Area area = computed.apply(node).moved(-frame.left(), -frame.top());
            steps.add(new Step(node, frame, area, node.x() + frame.x(), node.y() + frame.y(), Arrays.asList(pictures)));
        }
        List<Output> outputs = new ArrayList<>(1);
        for (int step = 0; step < steps.size(); step++) {
            if (wiring.isOutput(step)) {
                outputs.add(outputOf(wiring, steps, step));
            }
        }
        return new Pass(group, wiring, List.copyOf(steps), List.copyOf(outputs));
    }

    /** Returns the pass of one node over a part of it, which starts at even coordinates if it reads a halved input. */
    public static Pass alone(Grouping<?> grouping, KernelNode node, Area computed) {
        GroupCache.Part part = GroupCache.alone(grouping, node);
        return of(part.group(), part.wiring(), List.of(node), unused -> computed);
    }

    /** Returns each grid's frame. */
    private static Area[] framesOf(Wiring<?> wiring, List<KernelNode> nodes, Function<Node, Area> computed) {
        Area[] frames = new Area[wiring.grids()];
        boolean[] sampled = new boolean[frames.length];
        boolean[] halves = new boolean[frames.length];
        boolean[] leavesGrid = new boolean[nodes.size()];
        for (int step = nodes.size() - 1; step >= 0; step--) {
            int grid = wiring.grid(step);
            if (leavesGrid[step] || wiring.isOutput(step)) {
                Area own = computed.apply(nodes.get(step));
                frames[grid] = frames[grid] == null ? own : frames[grid].with(own);
            }
            for (int i = 0; i < wiring.parameters(step); i++) {
                halves[grid] |= wiring.access(step, i) == Access.HALVED;
                if (!wiring.isInput(wiring.source(step, i)) && wiring.access(step, i) != Access.WINDOW) {
                    int source = wiring.stepOf(wiring.source(step, i));
                    leavesGrid[source] = true;
                    sampled[wiring.grid(source)] |= wiring.access(step, i) == Access.SAMPLER;
                }
            }
        }
        for (int step = 0; step < nodes.size(); step++) {
            int grid = wiring.grid(step);
            Area frame = sampled[grid] ? nodes.get(step).shape().area() : frames[grid];
            frames[grid] = halves[grid] ? frame.fromEvenCorner() : frame;
        }
        return frames;
    }

    private static Output outputOf(Wiring<?> wiring, List<Step> steps, int output) {
        int carrier = output;
        while (steps.get(carrier).node.alpha() == Alpha.CARRIED && !wiring.isInput(wiring.source(carrier, 0))) {
            int source = wiring.stepOf(wiring.source(carrier, 0));
            if (steps.get(source).node.alpha() == Alpha.NONE) {
                break;
            }
            carrier = source;
        }
        // An opaque alpha is opaque in every type.
        Alpha alpha = steps.get(carrier).node.alpha();
        Area written = steps.get(output).computed();
        Area from = steps.get(carrier).frameOf(0);
        int value = wiring.source(carrier, 0);
        if (!wiring.isInput(value)) {
            from = steps.get(wiring.stepOf(value)).frame;
        }
        return new Output(output, alpha, value, written.x() - from.x(), written.y() - from.y());
    }

    /** Returns whether its group accepts it, as that of a lone step must. */
    public boolean suitsItsGroup() {
        return steps.size() == 1 || group.suits(this);
    }

    /** Returns the node that an input is. */
    public Node source(int input) {
        int step = wiring.readers(input).get(0);
        return steps.get(step).node.inputs().get(parameterOf(step, input));
    }

    /** Returns an input of a call, given a view of its node that starts at the node's own corner. */
    public View place(int input, View held) {
        int step = wiring.readers(input).get(0);
        return place(steps.get(step).node, parameterOf(step, input), steps.get(step).frame, held);
    }

    /** Returns whether {@link #place} changes nothing in a view of an input's node. */
    public boolean takesAsItIs(int input) {
        int index = wiring.readers(input).get(0);
        int parameter = parameterOf(index, input);
        Step step = steps.get(index);
        Node source = step.node.inputs().get(parameter);
        return step.node.extentOf(parameter).equals(source.domain().extent())
                && step.frameOf(parameter).equals(source.shape().area());
    }

    private static View place(KernelNode reader, int parameter, Area frame, View held) {
        View seen = reader.seesOnlyRegion(parameter) ? held.clipped() : held;
        return reader.samples(parameter) ? seen : seen.region(Step.frameOf(reader, parameter, frame));
    }

    private int parameterOf(int step, int value) {
        int parameter = 0;
        while (wiring.source(step, parameter) != value) {
            parameter++;
        }
        return parameter;
    }

    /** Returns the step of an output. */
    public Step stored(int output) {
        return steps.get(outputs.get(output).step);
    }

    /** Returns the alpha of the first output. */
    public Alpha alpha() {
        return outputs.get(0).alpha;
    }

    /** Returns text such as {@code Box + Threshold}. */
    public String names() {
        return steps.stream().map(step -> step.node().name()).collect(Collectors.joining(" + "));
    }
}
