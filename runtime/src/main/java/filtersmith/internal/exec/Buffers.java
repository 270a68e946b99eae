package filtersmith.internal.exec;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pixels of a graph's nodes during one run. Closing frees those that the run still owns. */
final class Buffers implements AutoCloseable {
    /** By id, each from its region's corner. */
    final @Nullable View[] views;

    private final @Nullable Memory[] owned;

    Buffers(Dataflow flow, List<View> inputs) {
        views = new View[flow.nodes().size()];
        owned = new Memory[views.length];
        for (int i = 0; i < inputs.size(); i++) {
            views[flow.inputs().get(i).id()] = inputs.get(i);
        }
    }

    View of(Node result, Function<Node, Area> wanted) {
        View view = requireNonNull(views[result.id()]);
        return result.measures() ? view : view.region(wanted.apply(result));
    }

    /** Notes that an image holds this area of a node, or its tally. The neighbours of a region are no part of the node. */
    void hold(Node node, Area area, View pixels) {
        views[node.id()] = node.measures()
                ? pixels
                : pixels.clipped().holding(area, node.shape().area());
    }

    void own(Node node, Memory memory) {
        owned[node.id()] = memory;
    }

    /** Hands a node's memory over to the caller, and returns false if the run does not own it. */
    boolean release(Node node) {
        boolean owns = owned[node.id()] != null;
        owned[node.id()] = null;
        return owns;
    }

    void free(Node node) {
        Memory memory = owned[node.id()];
        if (memory != null) {
            release(node);
            memory.close();
        }
    }

    @Override
    public void close() {
        for (Memory memory : owned) {
            if (memory != null) {
                memory.close();
            }
        }
    }
}
