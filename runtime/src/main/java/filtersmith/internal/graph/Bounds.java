package filtersmith.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The backward pass: which pixels of each node it takes to compute a part of the results. */
public final class Bounds {
    private final @Nullable Area[] areas;

    private Bounds(Dataflow flow, Function<Node, Area> wanted, boolean edges) {
        areas = new Area[flow.nodes().size()];
        for (Node result : flow.results()) {
            need(result, wanted.apply(result));
        }
        for (PrimitiveNode primitive : flow.primitives()) {
            need(primitive, primitive.shape().area());
            primitive.inputs().forEach(input -> need(input, input.shape().area()));
        }
        List<KernelNode> kernels = flow.kernels();
        boolean halves = false;
        for (KernelNode kernel : kernels) {
            for (int i = 0; i < kernel.inputs().size(); i++) {
                halves |= kernel.binding().footprint(i) instanceof Footprint.Halved;
            }
        }
        for (int next = kernels.size() - 1; next >= 0; next--) {
            KernelNode kernel = kernels.get(next);
            if (halves) {
                // A kernel over a half-size input starts on a whole pixel of it, and so must any that it joins.
                Area even = of(kernel).fromEvenCorner();
                need(kernel, edges ? even.within(kernel.domain().extent()) : even);
            }
            for (int i = 0; i < kernel.inputs().size(); i++) {
                Area extent = edges || kernel.samples(i) ? kernel.extentOf(i) : Area.EVERYWHERE;
                need(kernel.inputs().get(i), kernel.reads(i, of(kernel), extent));
            }
        }
    }

    /** Returns the bounds of whole results. */
    public static Bounds of(Dataflow flow) {
        return of(flow, result -> result.shape().area());
    }

    /** Takes the area that is wanted of each result, which starts at even coordinates or at its extent's edge. */
    public static Bounds of(Dataflow flow, Function<Node, Area> wanted) {
        return new Bounds(flow, wanted, true);
    }

    /** Returns the bounds of a tile as if it met no edge. But for declared footprints, no tile of its size needs more. */
    public static Bounds ofInnerTile(Dataflow flow, Area tile) {
        return new Bounds(flow, result -> tile, false);
    }

    private void need(Node node, Area area) {
        Area earlier = areas[node.id()];
        areas[node.id()] = earlier == null ? area : earlier.with(area);
    }

    /** Takes a node that leads to a result. */
    public Area of(Node node) {
        return requireNonNull(areas[node.id()]);
    }
}
