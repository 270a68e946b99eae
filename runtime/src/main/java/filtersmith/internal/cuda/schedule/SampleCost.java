package filtersmith.internal.cuda.schedule;

/** Estimates of what a pixel costs where each sample is computed by itself, in instructions. */
final class SampleCost {
    /** Stands for the cells of a mask whose size is left to the launch, and for the taps of a sampler's loop. */
    private static final int USUAL_CELLS = 225;

    private SampleCost() {}

    /** Returns the cost of the kernels' bodies, given that of one read. */
    static double ofBodies(Task task, double read) {
        StageKind main = task.main();
        int reads = main.traits().reads();
        if (reads == Integer.MAX_VALUE) {
            reads = main.inputs().stream()
                    .mapToInt(input -> input.sampler() ? USUAL_CELLS : cells(input))
                    .max()
                    .orElseThrow();
        }
        return (main.bodyCost() + task.addedSampleCost() + reads * read) * task.output().channels();
    }

    /** Returns the cost of a reduction that visits every cell for each sample, given that of one read. */
    static double of(Task task, ReductionKind reduction, double read) {
        InputKind input = reduction.input();
        int rounds = reduction.isPercentile() && !reduction.fitsTile()
                ? Byte.SIZE * input.format().type().bytes()
                : 1;
        int operations = reduction.fitsTile() ? reduction.plainCost(1) : cells(input);
        return rounds * (operations + cells(input) * read) * task.output().channels();
    }

    /** Returns the cost of the bodies and all their reductions. */
    static double ofAll(Task task, double read) {
        return ofBodies(task, read)
                + task.main().reductions().stream()
                        .mapToDouble(reduction -> of(task, reduction, read))
                        .sum();
    }

    static int cells(InputKind input) {
        return input.reach().equals(Reach.UNKNOWN) ? USUAL_CELLS : input.reach().cells();
    }
}
