package filtersmith.internal.stream;

import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The part of a graph that a tile goes through in one visit to a device. It ends at a result, or at a node that a later
 * one reads from end to end, which therefore must be finished first.
 */
final class Visit {
    private final Dataflow.Builder builder = new Dataflow.Builder();
    private final Map<Key, Node> copies = new HashMap<>();
    private final List<Supply> supplies = new ArrayList<>();
    private final Dataflow flow;

    /** One input of the visit: a node of the whole graph, of which only this extent exists. */
    record Supply(Node source, Area extent) {}

    private record Key(int id, Area extent) {}

    /** Takes the ids of the nodes that earlier visits compute. */
    Visit(Node target, Set<Integer> finished) {
        Area extent = target.domain().extent();
        // In order of ids, so that a long graph needs no deep recursion.
        SortedMap<Integer, KernelNode> kernels = new TreeMap<>();
        for (Deque<Node> open = new ArrayDeque<>(List.of(target)); !open.isEmpty(); ) {
            if (open.pop() instanceof KernelNode kernel
                    && !finished.contains(kernel.id())
                    && kernels.put(kernel.id(), kernel) == null) {
                open.addAll(kernel.inputs());
            }
        }
        kernels.values().forEach(this::copy);
        flow = builder.build(List.of(copyOf(target, extent, extent)));
    }

    private void copy(KernelNode kernel) {
        List<Node> sources = new ArrayList<>();
        for (int i = 0; i < kernel.inputs().size(); i++) {
            // A tile whose halo is filled from the opposite edge needs no border.
            boolean wraps = !kernel.samples(i) && kernel.binding().footprint(i).reachesAcross();
            Area extent = kernel.extentOf(i);
            sources.add(copyOf(kernel.inputs().get(i), extent, wraps ? Area.EVERYWHERE : extent));
        }
        copies.put(new Key(kernel.id(), kernel.domain().extent()), builder.copy(kernel, sources, kernel.domain()));
    }

    private Node copyOf(Node source, Area extent, Area seen) {
        return copies.computeIfAbsent(new Key(source.id(), seen), key -> {
            supplies.add(new Supply(source, extent));
            return builder.input(
                    source.shape(),
                    new Domain(seen, source.domain().x(), source.domain().y()));
        });
    }

    Dataflow flow() {
        return flow;
    }

    /** Returns what supplies each of the flow's inputs. */
    List<Supply> supplies() {
        return supplies;
    }
}
