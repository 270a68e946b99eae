package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.exec.PrimitivePass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a graph into errands, and checks all of them before any starts. */
final class Errands {
    private final Dataflow flow;
    private final Bounds bounds;
    private final List<Backend> devices;
    private final long[] budgets;
    private final int longestSide;
    /** By id: the nodes that must be finished before anything reads them. */
    private final SortedMap<Integer, Node> barriers = new TreeMap<>();

    private Errands(Dataflow flow, List<Backend> devices, long budget, int longestSide) {
        this.flow = flow;
        this.bounds = Bounds.of(flow);
        this.devices = devices;
        this.longestSide = longestSide;
        budgets = devices.stream()
                .mapToLong(device -> budget == Tiles.HALF_OF_FREE ? halfOfFree(device) : budget)
                .toArray();
    }

    /** Returns them in the order in which they run. Those that deliver images come last, in the order of the results. */
    static List<Errand> of(Dataflow flow, List<Backend> devices, long budget, int longestSide) {
        Errands errands = new Errands(flow, devices, budget, longestSide);
        errands.findKernelBarriers();
        errands.findPrimitiveBarriers();
        return errands.inOrder();
    }

    private long halfOfFree(Backend device) {
        long sharers = devices.stream()
                .filter(other -> other.name().equals(device.name()))
                .count();
        return device.freeBytes() / 2 / sharers;
    }

    private void findKernelBarriers() {
        Set<Integer> repeated = new HashSet<>();
        List<KernelNode> kernels = flow.kernels();
        Collections.reverse(kernels);
        for (KernelNode kernel : kernels) {
            if (kernel.measures()) {
                barriers.put(kernel.id(), kernel);
            }
            boolean repeats = repeated.contains(kernel.id());
            for (int i = 0; i < kernel.inputs().size(); i++) {
                if (!(kernel.inputs().get(i) instanceof KernelNode source)
                        || kernel.declaresReads(i)
                        || !(repeats || kernel.binding().footprint(i).reachesAcross())) {
                    continue;
                }
                if (!kernel.samples(i) && Visit.canRepeat(source)) {
                    repeated.add(source.id());
                } else {
                    hold(
                            source,
                            kernel.name()
                                    + " reads is held whole, because of a sampler, or of Border.WRAP after another"
                                    + " border",
                            "Choose another border, or split the filter there and stream each part.");
                }
            }
        }
    }

    private void findPrimitiveBarriers() {
        for (PrimitiveNode primitive : flow.primitives()) {
            String name = primitive.operation().name();
            String wayOut = "Run it on smaller regions, or on a GPU that holds the image.";
            for (Node input : primitive.inputs()) {
                if (!input.measures()) {
                    hold(input, name + " reads is held whole, because that step cannot run in tiles", wayOut);
                }
            }
            hold(primitive, name + " gives is held whole, because that step cannot run in tiles", wayOut);
        }
    }

    private void hold(Node image, String reason, String wayOut) {
        Shape held = image.shape().of(bounds.of(image));
        long bytes = held.rowBytes() * held.height();
        if (bytes > HostMemory.MAX_BYTES) {
            throw new IllegalArgumentException("The " + held + " image that " + reason + ". It takes " + bytes
                    + " bytes, but the CPU holds at most " + HostMemory.MAX_BYTES + " in one image. " + wayOut);
        }
        barriers.put(image.id(), image);
    }

    private List<Errand> inOrder() {
        List<Errand> errands = new ArrayList<>();
        Set<Integer> finished = new HashSet<>();
        Map<Integer, List<PrimitiveNode>> runs = new HashMap<>();
        Loop.together(flow.primitives()).forEach(nodes -> runs.put(nodes.get(0).id(), nodes));
        for (Node next : barriers.values()) {
            if (next instanceof PrimitiveNode primitive) {
                List<PrimitiveNode> nodes = runs.get(next.id());
                if (nodes != null) {
                    errands.add(new Errand.InOnePiece(new PrimitivePass(nodes), deviceFor(primitive)));
                    nodes.forEach(node -> finished.add(node.id()));
                }
            } else if (!next.measures()) {
                errands.add(inTiles(Errand.Purpose.HOLD, List.of(next), bounds.of(next), finished));
                finished.add(next.id());
            } else if (!finished.contains(next.id())) {
                List<Node> together = measurementsBeside(next, finished);
                errands.add(
                        inTiles(Errand.Purpose.MEASURE, together, next.shape().area(), finished));
                together.forEach(measurement -> finished.add(measurement.id()));
            }
        }
        for (Node result : flow.results()) {
            if (!result.measures()) {
                errands.add(inTiles(
                        Errand.Purpose.DELIVER, List.of(result), result.shape().area(), finished));
            }
        }
        return errands;
    }

    /** Returns the measurements of one size that could start now, so that one pass over the tiles serves them all. */
    private List<Node> measurementsBeside(Node first, Set<Integer> finished) {
        boolean[] waits = new boolean[flow.nodes().size()];
        List<Node> ready = new ArrayList<>();
        for (Node node : flow.nodes()) {
            if (flow.isUsed(node) && !finished.contains(node.id())) {
                boolean inputWaits = node.inputs().stream().anyMatch(input -> waits[input.id()]);
                waits[node.id()] = inputWaits || barriers.containsKey(node.id());
                if (node.measures()
                        && !inputWaits
                        && node.shape().size().equals(first.shape().size())) {
                    ready.add(node);
                }
            }
        }
        return ready;
    }

    private Errand inTiles(Errand.Purpose purpose, List<Node> targets, Area area, Set<Integer> finished) {
        Visit visit = new Visit(flow, targets, finished);
        List<TileBudget> all = new ArrayList<>();
        TileSize least = new TileSize(longestSide, longestSide);
        for (int i = 0; i < budgets.length; i++) {
            all.add(new TileBudget(visit.flow(), devices.get(i), budgets[i]));
            TileSize size = TileSize.choose(all.get(i), area, budgets.length);
            least = new TileSize(Math.min(least.width(), size.width()), Math.min(least.height(), size.height()));
        }
        return new Errand.InTiles(purpose, targets, area, visit, all, least);
    }

    private @Nullable Backend deviceFor(PrimitiveNode primitive) {
        List<Shape> inputs = primitive.inputs().stream().map(Node::shape).toList();
        for (int i = 0; i < budgets.length && !(primitive.operation() instanceof Readout); i++) {
            Backend device = devices.get(i);
            long images = Stream.concat(inputs.stream(), Stream.of(primitive.shape()))
                    .mapToLong(shape -> device.stepFor(shape.rowBytes()) * shape.height())
                    .sum();
            if (images + primitive.operation().scratchBytes(inputs) <= budgets[i]) {
                return device;
            }
        }
        return null;
    }
}
