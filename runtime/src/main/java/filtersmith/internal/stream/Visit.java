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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a graph that a tile goes through in one visit to a device. It ends at a result, at measurements, or at
 * a node that a later one reads from end to end, which therefore must be finished first. A window that wraps sees its
 * input repeated without end, so that a tile's halo is filled from the opposite edge. Where the steps before it
 * would not repeat, a visit of their own computes each part of that input.
 */
final class Visit {
    private final Dataflow.Builder builder = new Dataflow.Builder();
    private final Map<Use, Node> copies = new HashMap<>();
    private final List<Supply> supplies = new ArrayList<>();
    private final Dataflow flow;

    /**
     * One input of the visit: a node of the whole graph, of which only this extent exists.
     *
     * @param visit what computes each part of it, if it is neither an input of the graph nor finished
     */
    record Supply(Node source, Area extent, @Nullable Visit visit) {}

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
                    && !finished.contains(use.id)
                    && (!use.repeated || canRepeat(kernel))) {
                for (int i = 0; i < kernel.inputs().size(); i++) {
                    inputs.add(Use.ofInput(kernel, i, use.repeated));
                }
                open.addAll(inputs);
            }
        }
        reads.keySet().stream()
                .sorted(Comparator.comparingInt(Use::id))
                .forEach(use -> copies.put(use, copy(whole, use, requireNonNull(reads.get(use)), finished)));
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

    private Node copy(Dataflow whole, Use use, List<Use> inputs, Set<Integer> finished) {
        Node node = whole.nodes().get(use.id);
        Domain seen = new Domain(
                use.repeated ? Area.EVERYWHERE : use.extent,
                node.domain().x(),
                node.domain().y());
        if (inputs.isEmpty()) {
            boolean computed = node instanceof KernelNode && !finished.contains(use.id);
            supplies.add(new Supply(node, use.extent, computed ? new Visit(whole, List.of(node), finished) : null));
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

    /** Returns the inputs and finished nodes of the whole graph that it reads. */
    List<Node> sources() {
        return supplies.stream()
                .flatMap(supply -> supply.visit == null ? Stream.of(supply.source) : supply.visit.sources().stream())
                .toList();
    }

    /** Returns whether a sampler may read anywhere in one of the flow's inputs. */
    boolean isSampled(Node input) {
        return flow.kernels().stream()
                .anyMatch(kernel -> IntStream.range(0, kernel.inputs().size())
                        .anyMatch(i ->
                                kernel.inputs().get(i).id() == input.id() && kernel.samples(i) && !kernel.declaresReads(i)));
    }

    /** Returns whether each tile needs just this area of a node of the whole graph, for a sampler. */
    boolean samplesAll(Node source, Area area) {
        return IntStream.range(0, supplies.size())
                .anyMatch(i -> supplies.get(i).source.id() == source.id()
                        && supplies.get(i).extent.equals(area)
                        && isSampled(flow.inputs().get(i)));
    }

    /** Returns whether some step reads an image of half its size, and so starts at even coordinates. */
    boolean halves() {
        return flow.kernels().stream()
                .anyMatch(kernel -> IntStream.range(0, kernel.inputs().size())
                        .anyMatch(i -> kernel.binding().footprint(i) instanceof Footprint.Halved));
    }
}
