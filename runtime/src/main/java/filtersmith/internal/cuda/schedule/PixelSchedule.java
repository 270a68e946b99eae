package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;

/**
 * One thread for each pixel; see pixels.cuh.
 *
 * @param knownSizes whether the sizes of masks and arrays are compiled in
 */
public record PixelSchedule(Task task, boolean knownSizes, boolean unrollsChannels) implements Schedule {
    public static final int BLOCK_COLUMNS = 32;
    public static final int BLOCK_ROWS = 8;
    /** Beyond this many operations, compiling takes longer than unrolling saves. */
    static final int MOST_UNROLLED = 3000;

    private static final int READ = 14;

    @Override
    public double cost() {
        return SampleCost.ofAll(task, READ) + 2 * TileCost.ofMemory(task);
    }

    static PixelSchedule of(Task task) {
        StageKind main = task.main();
        boolean knownSizes = task.masksAreKnown() && main.bodyCost() + task.addedSampleCost() <= MOST_UNROLLED;
        long body = knownSizes
                ? main.bodyCost()
                        + main.reductions().stream()
                                .mapToLong(each -> each.plainCost(1))
                                .sum()
                : main.traits().cost();
        return new PixelSchedule(
                task,
                knownSizes,
                (body + task.addedSampleCost()) * task.output().channels() <= MOST_UNROLLED);
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return Alignment.NONE_ALIGNED;
    }
}
