package filtersmith.internal.stream;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Readout;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The nodes of a graph that must be finished before anything reads them: measurements, and images that are held whole. */
final class Barriers {
    /** Each visit within a visit runs four times for a tile in a corner, so the work there grows as a power of four. */
    private static final int DEEPEST_VISIT = 3;

    private final SortedMap<Integer, Node> nodes = new TreeMap<>();
    private final Map<Integer, Reason> reasons = new HashMap<>();

    /** Why an image is held whole, in words that follow "The image that". */
    record Reason(String text, String wayOut) {}

    private Barriers(Dataflow flow, int deepestVisit) {
        findAmongKernels(flow, deepestVisit);
        flow.primitives().forEach(this::addPrimitive);
    }

    /** If it streams, what a wrapping window reads is computed again rather than held. */
    static Barriers fewest(Dataflow flow, boolean streams) {
        return new Barriers(flow, streams ? DEEPEST_VISIT : 0);
    }

    /** Spends the heap to spare a tight budget: no tile needs a far read and the halos of the steps around it together. */
    static Barriers aroundFarReads(Dataflow flow) {
        Barriers barriers = new Barriers(flow, 0);
        for (KernelNode kernel : flow.kernels()) {
            for (int i = 0; i < kernel.inputs().size(); i++) {
                if (kernel.inputs().get(i) instanceof KernelNode source
                        && (samplesAnywhere(source)
                                || (!kernel.samples(i)
                                        && kernel.binding().footprint(i).reachesAcross()))) {
                    barriers.hold(
                            source,
                            kernel.name() + " reads is held whole, because the budget is tight",
                            "Raise the budget.");
                }
            }
        }
        return barriers;
    }

    private static boolean samplesAnywhere(KernelNode kernel) {
        return IntStream.range(0, kernel.inputs().size()).anyMatch(i -> kernel.samples(i) && !kernel.declaresReads(i));
    }

    private void findAmongKernels(Dataflow flow, int deepestVisit) {
        Set<Integer> repeated = new HashSet<>();
        int[] depths = new int[flow.nodes().size()];
        List<KernelNode> kernels = flow.kernels();
        Collections.reverse(kernels);
        for (KernelNode kernel : kernels) {
            if (kernel.measures()) {
                nodes.put(kernel.id(), kernel);
            }
            boolean repeats = repeated.contains(kernel.id());
            for (int i = 0; i < kernel.inputs().size(); i++) {
                if (!(kernel.inputs().get(i) instanceof KernelNode source)) {
                    continue;
                }
                int depth = contains(kernel) ? 0 : depths[kernel.id()];
                if (kernel.samples(i) && !kernel.declaresReads(i)) {
                    hold(
                            source,
                            kernel.name() + " reads is held whole, because that step may sample anywhere",
                            "Declare what it reads with @Reads.");
                } else if (!kernel.samples(i)
                        && (repeats || kernel.binding().footprint(i).reachesAcross())) {
                    if (Visit.canRepeat(source)) {
                        repeated.add(source.id());
                    } else if (++depth > deepestVisit) {
                        hold(
                                source,
                                kernel.name() + " reads is held whole, because of Border.WRAP after another border",
                                "Choose another border, or split the filter there and stream each part.");
                    }
                }
                depths[source.id()] = Math.max(depths[source.id()], depth);
            }
        }
    }

    private void addPrimitive(PrimitiveNode primitive) {
        String name = primitive.operation().name();
        if (primitive.operation() instanceof Readout) {
            hold(primitive, "holds " + name + " is kept whole", "Use fewer bins.");
            return;
        }
        String wayOut = "Run it on smaller regions, or on a GPU that holds the image.";
        for (Node input : primitive.inputs()) {
            hold(input, name + " reads is held whole, because that step cannot run in tiles", wayOut);
        }
        hold(primitive, name + " gives is held whole, because that step cannot run in tiles", wayOut);
    }

    private void hold(Node image, String reason, String wayOut) {
        nodes.put(image.id(), image);
        reasons.putIfAbsent(image.id(), new Reason(reason, wayOut));
    }

    /** Returns them, each after those that it reads. */
    Collection<Node> inOrder() {
        return nodes.values();
    }

    boolean contains(Node node) {
        return nodes.containsKey(node.id());
    }

    Reason reasonFor(Node image) {
        return requireNonNull(reasons.get(image.id()));
    }
}
