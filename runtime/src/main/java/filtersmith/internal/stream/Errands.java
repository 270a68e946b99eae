package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.exec.PrimitivePass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a graph into errands. The cuts go by the graph alone, so every machine finds the same. */
final class Errands {
    private final Dataflow flow;
    private final Barriers barriers;
    private final List<Allowance> allowances;
    private final Set<Integer> finished = new HashSet<>();
    private final List<Errand> preparations = new ArrayList<>();

    Errands(Dataflow flow, Barriers barriers, List<Allowance> allowances) {
        this.flow = flow;
        this.barriers = barriers;
        this.allowances = allowances;
        Bounds bounds = Bounds.of(flow);
        Map<Integer, List<PrimitiveNode>> runs = new HashMap<>();
        Loop.together(flow.primitives()).forEach(nodes -> runs.put(nodes.get(0).id(), nodes));
        for (Node next : barriers.inOrder()) {
            if (next instanceof PrimitiveNode primitive) {
                List<PrimitiveNode> nodes = runs.get(next.id());
                if (nodes != null) {
                    prepare(new Errand.InOnePiece(new PrimitivePass(nodes), deviceFor(primitive)));
                }
            } else if (!next.measures()) {
                prepare(inTiles(List.of(next), bounds.of(next)));
            } else if (!finished.contains(next.id())) {
                prepare(inTiles(measurementsBeside(next), next.shape().area()));
            }
        }
    }

    private void prepare(Errand errand) {
        preparations.add(errand);
        errand.targets().forEach(target -> finished.add(target.id()));
    }

    /** Returns those that finish the barriers, in the order in which they run. */
    List<Errand> preparations() {
        return preparations;
    }

    /** Returns the errand that computes results of one size, after all preparations. */
    Errand.InTiles delivery(List<Node> results) {
        return inTiles(results, results.get(0).shape().area());
    }

    private Errand.InTiles inTiles(List<Node> targets, Area area) {
        return new Errand.InTiles(targets, area, Visit.of(flow, targets, finished));
    }

    /** Returns the measurements of one size that could start now, so that one pass over the tiles serves them all. */
    private List<Node> measurementsBeside(Node first) {
        boolean[] waits = new boolean[flow.nodes().size()];
        List<Node> ready = new ArrayList<>();
        for (Node node : flow.nodes()) {
            if (flow.isUsed(node) && !finished.contains(node.id())) {
                boolean inputWaits = node.inputs().stream().anyMatch(input -> waits[input.id()]);
                waits[node.id()] = inputWaits || barriers.contains(node);
                if (node.measures()
                        && !inputWaits
                        && node.shape().size().equals(first.shape().size())) {
                    ready.add(node);
                }
            }
        }
        return ready;
    }

    private @Nullable Backend deviceFor(PrimitiveNode primitive) {
        if (primitive.operation() instanceof Readout) {
            return null;
        }
        List<Shape> inputs = primitive.inputs().stream().map(Node::shape).toList();
        for (Allowance each : allowances) {
            double images = Stream.concat(inputs.stream(), Stream.of(primitive.shape()))
                    .mapToDouble(shape -> (double) each.backend().stepFor(shape.rowBytes()) * shape.height())
                    .sum();
            if (images <= each.bytes() && images + primitive.operation().scratchBytes(inputs) <= each.bytes()) {
                return each.backend();
            }
        }
        return null;
    }
}
