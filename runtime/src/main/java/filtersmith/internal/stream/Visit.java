package filtersmith.internal.stream;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    /** Copies for each route are computed and read again, so they must save this factor, and may not be too many. */
    private static final int LEAST_GAIN_APART = 8;

    private static final int MOST_COPIES = 16;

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

    /**
     * A node, and the extent that its reader sees.
     *
     * @param route the samplers and their inputs through which it is read, if each route gets a copy of its own
     */
    private record Use(int id, Area extent, boolean repeated, List<Integer> route) {
        Use ofInput(KernelNode reader, int input, boolean apart) {
            boolean samples = reader.samples(input);
            boolean wraps = !samples && reader.binding().footprint(input).reachesAcross();
            List<Integer> further = samples ? List.of() : route;
            if (apart && reader.declaresReads(input)) {
                further = Stream.concat(route.stream(), Stream.of(id, input)).toList();
            }
            return new Use(reader.inputs().get(input).id(), reader.extentOf(input), repeated || wraps, further);
        }
    }

    /** Takes the ids of the nodes that earlier visits compute. */
    static Visit of(Dataflow whole, List<Node> targets, Set<Integer> finished) {
        List<Use> results = targets.stream()
                .map(target -> new Use(target.id(), target.domain().extent(), false, List.of()))
                .toList();
        Map<Use, List<Use>> joined = trace(whole, results, finished, false, Integer.MAX_VALUE);
        Visit visit = new Visit(whole, results, joined, finished);
        if (visit.flow.kernels().stream().noneMatch(KernelNode::declaresAnyReads)) {
            return visit;
        }
        // Readers of one image may want places far apart, as a flip does, and all that lies between is then wasted.
        Map<Use, List<Use>> routed = trace(whole, results, finished, true, MOST_COPIES * joined.size());
        if (routed.size() <= joined.size()) {
            return visit;
        }
        Visit apart = new Visit(whole, results, routed, finished);
        return LEAST_GAIN_APART * apart.pixelsInCorners() < visit.pixelsInCorners() ? apart : visit;
    }

    /** Returns what each use reads, or nothing if there are too many. */
    private static Map<Use, List<Use>> trace(
            Dataflow whole, List<Use> results, Set<Integer> finished, boolean apart, int most) {
        Map<Use, List<Use>> reads = new LinkedHashMap<>();
        for (Deque<Use> open = new ArrayDeque<>(results); !open.isEmpty() && reads.size() <= most; ) {
            Use use = open.pop();
            List<Use> inputs = new ArrayList<>();
            if (reads.putIfAbsent(use, inputs) == null
                    && whole.nodes().get(use.id) instanceof KernelNode kernel
                    && !finished.contains(use.id)
                    && (!use.repeated || canRepeat(kernel))) {
                for (int i = 0; i < kernel.inputs().size(); i++) {
                    inputs.add(use.ofInput(kernel, i, apart));
                }
                open.addAll(inputs);
            }
        }
        return reads.size() <= most ? reads : Map.of();
    }

    private Visit(Dataflow whole, List<Use> results, Map<Use, List<Use>> reads, Set<Integer> finished) {
        reads.keySet().stream()
                .sorted(Comparator.comparingInt(Use::id))
                .forEach(use -> copies.put(use, copy(whole, use, requireNonNull(reads.get(use)), finished)));
        flow = builder.build(results.stream()
                .map(result -> requireNonNull(copies.get(result)))
                .toList());
    }

    /** Returns the pixels of all nodes that it takes to compute the four corners of the results. */
    private double pixelsInCorners() {
        Shape output = flow.results().get(0).shape();
        double sum = 0;
        for (int corner = 0; corner < 4; corner++) {
            Area pixel =
                    new Area(0, 0, 1, 1).moved(corner % 2 * (output.width() - 1L), corner / 2 * (output.height() - 1L));
            Bounds bounds = Bounds.of(flow, result -> pixel);
            sum += flow.nodes().stream()
                    .mapToDouble(node -> bounds.of(node).pixels())
                    .sum();
        }
        return sum;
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
            supplies.add(new Supply(node, use.extent, computed ? of(whole, List.of(node), finished) : null));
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
                        .anyMatch(i -> kernel.inputs().get(i).id() == input.id()
                                && kernel.samples(i)
                                && !kernel.declaresReads(i)));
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
