package filtersmith.internal.backend;

import filtersmith.internal.graph.KernelNode;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How one kind of back end turns nodes into kernels. Its answers are cached, so it holds no device state.
 *
 * @param <K> all about a node that shapes code
 */
public interface Grouping<K> {
    /** Runs each filter by itself. */
    Grouping<Group> APART = new Grouping<>() {
        @Override
        public Group kindOf(KernelNode node) {
            return Group.ALONE;
        }

        @Override
        public List<List<Integer>> divide(Wiring<Group> graph) {
            return IntStream.range(0, graph.steps()).mapToObj(List::of).toList();
        }

        @Override
        public Group groupOf(Wiring<Group> group) {
            return Group.ALONE;
        }
    };

    /** Every new plan asks for it and hashes it, so both must be quick. */
    K kindOf(KernelNode node);

    /**
     * Returns the steps of each group, in ascending order. The groups may come in any order, but none may wait, through
     * others, for itself. {@link Merging} finds such groups.
     */
    List<List<Integer>> divide(Wiring<K> graph);

    /** Takes a part that {@link #divide} chose, or any lone step. */
    Group groupOf(Wiring<K> group);
}
