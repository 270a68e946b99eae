package filtersmith.internal.cuda.schedule;

import filtersmith.spi.LockstepTraits.Amount;

/** Estimates of what a pixel costs where each sample is computed by itself, in instructions. */
final class SampleCost {
    /** Stands for the cells of a mask whose size is left to the launch, and for the taps of a sampler's loop. */
    private static final int USUAL_CELLS = 225;

    /** The instructions that could run in the time of one load from a cache. */
    private static final int LOAD = 4;

    /** Narrow accesses reach about half of the memory's speed. */
    private static final int SLOW_MEMORY = 2;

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
        } else {
            reads = (int) Math.min(reads, readableSamples(main));
        }
        return (main.bodyCost() + task.addedSampleWork() + reads * read)
                * task.output().channels();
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

    /**
     * Returns the time of a pixel in the lockstep form, where instructions, loads or memory set the pace.
     *
     * @param read the instructions of one read
     * @param sharing how many reads one load serves
     */
    static double inStep(Task task, double read, double sharing) {
        double operations = ofAll(task, 0);
        double reads = (ofAll(task, 1) - operations) / sharing;
        double memory = Cost.ofMemory(task);
        // Wider results of later stages are stored at full speed.
        double slow = task.stages().size() == 1 ? memory : Math.min(memory, Cost.ofMemory(Task.alone(task.main())));
        return Math.max(Math.max(operations + read * reads, LOAD * reads), memory + (SLOW_MEMORY - 1) * slow);
    }

    private static double ofAll(Task task, double read) {
        return ofBodies(task, read) * unshared(task.main())
                + task.main().reductions().stream()
                        .mapToDouble(reduction -> of(task, reduction, read))
                        .sum();
    }

    /** Returns how many different samples one result may read; a sampler has no limit. */
    static long readableSamples(StageKind stage) {
        return stage.inputs().stream()
                .mapToLong(input -> input.sampler()
                        ? Integer.MAX_VALUE
                        : (long) cells(input)
                                * (stage.traits().namesChannels()
                                        ? input.format().channels()
                                        : 1))
                .sum();
    }

    /** Returns the part of a pixel's operations that is left once its channels share what they can. */
    static double unshared(StageKind stage) {
        Amount size = stage.traits().lockstep().unrolled();
        return (size.forChannels(stage.calls()) + 1.0) / (stage.computedChannels() * size.forChannels(1) + 1);
    }

    static int cells(InputKind input) {
        return input.reach().equals(Reach.UNKNOWN) ? USUAL_CELLS : input.reach().cells();
    }
}
