package filtersmith.internal.backend;

import filtersmith.internal.graph.KernelNode;
import java.util.Collections;
import java.util.List;

/** How one kind of back end turns nodes into kernels. Its answers are cached, so it holds no device state. */
public interface Grouping {
    /** Runs each filter by itself. */
    Grouping APART = new Grouping() {
        @Override
        public Object kindOf(KernelNode node) {
            return Group.ALONE;
        }

        @Override
        public List<Group> divide(List<KernelNode> line) {
            return Collections.nCopies(line.size(), Group.ALONE);
        }
    };

    /** Returns a key with all about a node that shapes code. Every call asks for it, so it must be quick. */
    Object kindOf(KernelNode node);

    /**
     * Divides nodes, each of which reads only the one before, into groups that serve any nodes of the same kinds. The last
     * node may measure.
     */
    List<Group> divide(List<KernelNode> line);
}
