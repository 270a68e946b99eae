package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Merging;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.graph.KernelNode;
import java.util.List;

/** Joins filters wherever {@link GroupCost} expects a gain on so many threads. */
public record StripGrouping(int threads) implements Grouping<RowStepKind> {
    /** Longer groups save under a fiftieth more. */
    private static final int MOST_STEPS = 24;

    @Override
    public RowStepKind kindOf(KernelNode node) {
        return RowStepKind.of(node, threads);
    }

    @Override
    public List<List<Integer>> divide(Wiring<RowStepKind> graph) {
        return Merging.byCost(graph, MOST_STEPS, GroupCost::of);
    }

    @Override
    public Group groupOf(Wiring<RowStepKind> group) {
        return group.steps() == 1 ? Group.ALONE : new StripGroup(group, Halos.of(group));
    }
}
