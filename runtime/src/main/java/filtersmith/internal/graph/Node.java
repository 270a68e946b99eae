package filtersmith.internal.graph;

import java.util.List;

/** One image of a {@link Dataflow}. */
public sealed interface Node permits InputNode, KernelNode {
    /** Returns its index in the graph, which is above those of the nodes that it reads. */
    int id();

    Shape shape();

    Domain domain();

    /** Returns the nodes that it reads, in the order of a kernel's parameters. */
    List<Node> inputs();
}
