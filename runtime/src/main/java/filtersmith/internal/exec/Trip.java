package filtersmith.internal.exec;

import filtersmith.internal.graph.Node;
import java.util.List;

/** One trip through memory, as far as the lifetimes of buffers go. */
interface Trip {
    /** Returns the nodes that it reads from memory. One may occur twice. */
    List<Node> sources();

    /** Returns the nodes that it writes. */
    List<Node> targets();
}
