package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.graph.KernelNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates what a lead-in costs, which is computed anew for each read. The constants are fitted to measured chains. */
final class LeadInCost {
    /** Addressing, converting and packing one sample. */
    private static final int OVERHEAD = 2;

    /** A run takes stored bytes four at a time, which computed ones must first be packed for. */
    private static final int IN_BYTES = 3;

    /** Each sample beyond the first that an operation reads, which is often a load of its own. */
    private static final int FURTHER_READ = 4;

    /** The part of a conversion from half-size inputs that is left once channels and neighbours share what they can. */
    private static final double HALF_SIZE_SHARE = 0.2;

    private LeadInCost() {}

    /** Returns the instructions for one pixel, apart from the bodies that {@link Task#addedSampleWork} counts. */
    static double of(Task task) {
        if (task.scheduled() == 0) {
            return 0;
        } else if (task.leadsInByPatches()) {
            return PatchLeadIn.time(task, 1, 1)
                    * task.main().traits().reads()
                    * task.main().computedChannels();
        }
        double overhead = OVERHEAD
                + (task.main().firstInput().format().type() == PixelType.U8
                                && task.main().runs() != null
                        ? IN_BYTES
                        : 0);
        for (StageKind stage : task.leadIn()) {
            overhead += FURTHER_READ * Math.max(0, stage.traits().reads() - 1.0);
        }
        StageKind main = task.main();
        double operations = overhead + (double) task.leadInCost(StageKind::work);
        double sample = task.readsHalfSize()
                ? HALF_SIZE_SHARE * operations
                : operations * main.reducingReads()
                        + overhead * Math.min(main.traits().reads(), Reach.MOST_KNOWN_CELLS);
        return sample * main.firstInput().format().channels();
    }

    /** Returns how often a filter's reductions read each sample of its first input. */
    static int reducingReads(
            KernelNode node, List<ReductionKind> reductions, List<ResampleKind> resamples, @Nullable RunShape runs) {
        List<Mask> masks = node.binding().masks();
        double reads = runs == null ? 0 : runs.readsOfEachSample(masks);
        for (ReductionKind reduction : reductions) {
            reads += reduction.isLarge()
                    ? 0
                    : Reach.of(masks.get(reduction.source().input())).cells();
        }
        for (ResampleKind resample : resamples) {
            reads += resample.readsOfEachSample();
        }
        return (int) Math.min(Reach.MOST_KNOWN_CELLS, Math.ceil(reads));
    }
}
