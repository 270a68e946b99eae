package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import filtersmith.internal.graph.KernelNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Weighs a lead-in, which is computed anew for each read, against writing its image and reading that back. The
 * constants are fitted to measured chains.
 */
final class LeadInCost {
    /** Addressing, converting and packing one sample. */
    private static final int OVERHEAD = 2;
    /** Each sample beyond the first that an operation reads, which is often a load of its own. */
    private static final int FURTHER_READ = 4;
    /** The operations that are worth spending to keep one byte out of memory. */
    private static final int SAVED_BYTE = 10;
    /** Keeps long bodies apart even if read once, since spans unroll them and a sampler may enlarge its image. */
    private static final double FEWEST_REPEATS = 0.4;

    private LeadInCost() {}

    static boolean pays(Task task) {
        long operations = task.leadInCost() + OVERHEAD;
        for (StageKind stage : task.leadIn()) {
            operations += FURTHER_READ * Math.max(0, stage.traits().reads() - 1L);
        }
        return operations <= task.main().leadInBudget();
    }

    /** Returns the most operations that pay for a sample of this filter's first input. */
    static int budget(KernelNode node, List<ReductionKind> reductions, @Nullable RunShape runs) {
        List<Mask> masks = node.binding().masks();
        int bytes = node.inputs().get(0).shape().type().bytes();
        double reads = node.kernel().traits().reads() + (runs == null ? 0 : runs.readsOfEachSample(masks));
        for (ReductionKind reduction : reductions) {
            reads += reduction.isLarge()
                    ? 0
                    : Reach.of(masks.get(reduction.source().input())).cells();
        }
        return (int) (SAVED_BYTE * bytes / Math.max(FEWEST_REPEATS, reads - 1));
    }
}
