package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A graph that runs on its own results until a test ends it. The test may go by anything, so no two loops are equal, and
 * no plan that holds one is reused for another recording or replayed.
 */
public final class Loop {
    /** The rounds that ran, and then 1 if the test ended them, or else 0. */
    public static final Shape OUTCOME = new Shape(PixelType.F64, Layout.C1, 2, 1);

    private final Dataflow round;
    private final int stateSize;
    private final int most;
    private final Judge judge;

    /** Decides on the host when a loop ends. */
    public interface Judge {
        /** Takes a round's measurements by their ids. */
        boolean isDone(Map<Integer, Tally> tallies);

        void ended(int rounds, boolean converged);
    }

    /** One image of a loop's last state, or after those its outcome. Its node reads all that the loop does. */
    public record Result(Loop loop, int index) implements Primitive {
        @Override
        public String name() {
            return "RepeatUntil("
                    + loop.round.kernels().stream()
                            .map(KernelNode::name)
                            .distinct()
                            .collect(Collectors.joining(", ")) + ")";
        }

        @Override
        public Shape shapeFor(List<Shape> inputs) {
            return index < loop.stateSize ? inputs.get(index) : OUTCOME;
        }

        /** It counts a round's images as if none were fused or freed, and the state before and after the loop. */
        @Override
        public long scratchBytes(List<Shape> inputs) {
            long bytes = 0;
            for (Node node : loop.round.nodes()) {
                bytes += node instanceof KernelNode kernel && kernel.measures()
                        ? kernel.tally().bytes()
                        : node.shape().bytes();
                if (node instanceof PrimitiveNode primitive) {
                    bytes += primitive
                            .operation()
                            .scratchBytes(
                                    node.inputs().stream().map(Node::shape).toList());
                }
            }
            return bytes
                    + inputs.subList(0, loop.stateSize).stream()
                                    .mapToLong(Shape::bytes)
                                    .sum()
                            * 2;
        }
    }

    /** Takes a round whose inputs and results both begin with the state. Its other results are measurements. */
    public Loop(Dataflow round, int stateSize, int most, Judge judge) {
        this.round = round;
        this.stateSize = stateSize;
        this.most = most;
        this.judge = judge;
    }

    /** Divides primitives into those that one run computes: the results of each loop together, and any other alone. */
    public static List<List<PrimitiveNode>> together(List<PrimitiveNode> primitives) {
        Map<Object, List<PrimitiveNode>> runs = new LinkedHashMap<>();
        for (PrimitiveNode node : primitives) {
            Object run = node.operation() instanceof Result result ? result.loop : node.id();
            runs.computeIfAbsent(run, unused -> new ArrayList<>(1)).add(node);
        }
        return List.copyOf(runs.values());
    }

    public Dataflow round() {
        return round;
    }

    public int stateSize() {
        return stateSize;
    }

    public int most() {
        return most;
    }

    public Judge judge() {
        return judge;
    }
}
