package filtersmith.internal.graph;

import java.util.List;

/** One image or measurement of a {@link Dataflow}. */
public sealed interface Node permits InputNode, KernelNode, PrimitiveNode {
    /** Returns its index in the graph, which is above those of the nodes that it reads. */
    int id();

    Shape shape();

    Domain domain();

    /** Returns the nodes that it reads, in the order of a kernel's parameters. */
    List<Node> inputs();

    /** Returns whether it gives a tally, and no pixels. Its shape is then that of the pixels for which it runs. */
    default boolean measures() {
        return false;
    }
}
