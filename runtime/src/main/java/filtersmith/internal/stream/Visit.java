package filtersmith.internal.stream;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The part of a graph that a tile goes through in one visit to a device. It ends at a result, at measurements, or at
 * a node that a later one reads from end to end, which therefore must be finished first. A window that wraps sees its
 * input repeated without end, so that a tile's halo is filled from the opposite edge.
 */
final class Visit {
    private final Dataflow.Builder builder = new Dataflow.Builder();
    private final Map<Use, Node> copies = new HashMap<>();
    private final List<Supply> supplies = new ArrayList<>();
    private final Dataflow flow;

    /** One input of the visit: a node of the whole graph, of which only this extent exists. */
    record Supply(Node source, Area extent) {}

    /** A node, and the extent that its reader sees. */
    private record Use(int id, Area extent, boolean repeated) {
        static Use ofInput(KernelNode reader, int input, boolean readerRepeated) {
            boolean wraps =
                    !reader.samples(input) && reader.binding().footprint(input).reachesAcross();
            return new Use(reader.inputs().get(input).id(), reader.extentOf(input), readerRepeated || wraps);
        }
    }

    /** Takes the ids of the nodes that earlier visits compute. */
    Visit(Dataflow whole, List<Node> targets, Set<Integer> finished) {
        List<Use> results = targets.stream()
                .map(target -> new Use(target.id(), target.domain().extent(), false))
                .toList();
        Map<Use, List<Use>> reads = new HashMap<>();
        for (Deque<Use> open = new ArrayDeque<>(results); !open.isEmpty(); ) {
            Use use = open.pop();
            List<Use> inputs = new ArrayList<>();
            if (reads.putIfAbsent(use, inputs) == null
                    && whole.nodes().get(use.id) instanceof KernelNode kernel
                    && !finished.contains(use.id)) {
                for (int i = 0; i < kernel.inputs().size(); i++) {
                    inputs.add(Use.ofInput(kernel, i, use.repeated));
                }
                open.addAll(inputs);
            }
        }
        reads.keySet().stream()
                .sorted(Comparator.comparingInt(Use::id))
                .forEach(use -> copies.put(use, copy(whole.nodes().get(use.id), use, requireNonNull(reads.get(use)))));
        flow = builder.build(results.stream()
                .map(result -> requireNonNull(copies.get(result)))
                .toList());
    }

    /** Returns whether a kernel whose inputs are repeated without end gives its own result, repeated. */
    static boolean canRepeat(KernelNode kernel) {
        return !kernel.kernel().traits().positional()
                && IntStream.range(0, kernel.inputs().size())
                        .allMatch(i -> kernel.binding().footprint(i) instanceof Footprint.Around window
                                && (window.isPoint() || window.reachesAcross())
                                && kernel.extentOf(i).equals(kernel.domain().extent()));
    }

    private Node copy(Node node, Use use, List<Use> inputs) {
        Domain seen = new Domain(
                use.repeated ? Area.EVERYWHERE : use.extent,
                node.domain().x(),
                node.domain().y());
        if (inputs.isEmpty()) {
            supplies.add(new Supply(node, use.extent));
            return builder.input(node.shape(), seen);
        }
        return builder.inTiles(
                (KernelNode) node,
                inputs.stream().map(input -> requireNonNull(copies.get(input))).toList(),
                seen);
    }

    Dataflow flow() {
        return flow;
    }

    /** Returns what supplies each of the flow's inputs. */
    List<Supply> supplies() {
        return supplies;
    }
}
