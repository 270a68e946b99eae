package filtersmith.internal.cuda.schedule;

import filtersmith.spi.LockstepTraits;

/**
 * What one thread of the pixel or block schedule computes in step; see lockstep.cuh.
 *
 * @param channels how often it runs the kernel for a pixel
 * @param together whether the channels go in step too, or take turns
 * @param rolled whether only short loops unroll
 * @param knownSizes whether the sizes of small masks and arrays are compiled in
 * @param operations roughly those that the compiler has to work through
 * @param threads those of a block
 * @param scratchBytes the shared memory of a block's local arrays; 0 if they are left to the compiler
 */
public record StepShape(
        int pixels,
        int channels,
        boolean together,
        boolean rolled,
        boolean knownSizes,
        long operations,
        int threads,
        int scratchBytes) {
    /** Beyond this many operations, compiling takes longer than unrolling saves. */
    static final int MOST_OPERATIONS = 3000;

    /** Longer code than this without a loop is slowed by fetching its instructions. */
    private static final int MOST_UNROLLED = 2000;

    private static final int MOST_KEPT_CELLS = 25;
    private static final int WARP = 32;
    private static final int MOST_THREADS = 256;

    /** A thread's pixels times a block's threads. */
    private static final int MOST_PIXELS = 1024;

    // A block has fewer threads while their arrays exceed the first, and a single warp up to the second.
    private static final int USUAL_SCRATCH_BYTES = 24 << 10;
    private static final int MOST_SCRATCH_BYTES = 40 << 10;

    /**
     * Returns the shape with the most pixels, up to a power of two, whose code has at most so many operations.
     *
     * @param inBlock whether it is for the block schedule, whose pixels share reads even where loops are rolled up
     */
    static StepShape choose(Task task, int channels, int mostPixels, int mostOperations, boolean inBlock) {
        // The pixel schedule repeats a kernel's code, and with it the arrays, for the edges of windows.
        int copies = !inBlock && task.main().hasNeighbours() ? 2 : 1;
        boolean unrolls = !inBlock
                || (rereads(task.main()) && of(task, 1, channels, true, false, copies).operations <= MOST_UNROLLED);
        for (int pixels = task.main().traits().lockstep().sharesLoops() ? mostPixels : 1; pixels > 1; pixels /= 2) {
            StepShape shape = of(task, pixels, channels, true, !unrolls, copies);
            if (shape.operations <= (unrolls && inBlock ? Math.min(mostOperations, MOST_UNROLLED) : mostOperations)) {
                return shape;
            }
        }
        StepShape unrolled = of(task, 1, channels, true, false, copies);
        StepShape rolled = of(task, 1, channels, true, true, copies);
        StepShape inTurn = of(
                task,
                1,
                channels,
                false,
                of(task, 1, channels, false, false, copies).operations > MOST_UNROLLED,
                copies);
        if (unrolled.scratchBytes == 0 ? inTurn.scratchBytes > 0 : unrolled.threads == WARP && inTurn.threads > WARP) {
            return inTurn;
        } else if (unrolled.operations <= MOST_UNROLLED) {
            return unrolled;
        }
        return rolled.operations <= Math.max(MOST_OPERATIONS, 1.5 * inTurn.operations) ? rolled : inTurn;
    }

    /** Returns whether a kernel reads a few cells so often that it gains most from keeping them in registers. */
    private static boolean rereads(StageKind stage) {
        int reads = stage.traits().reads();
        return stage.inputs().stream().allMatch(input -> input.reach().cells() <= MOST_KEPT_CELLS)
                && reads != Integer.MAX_VALUE
                && reads > 4 * SampleCost.readableSamples(stage);
    }

    private static StepShape of(Task task, int pixels, int calls, boolean together, boolean rolled, int copies) {
        StageKind main = task.main();
        LockstepTraits traits = main.traits().lockstep();
        int channels = together ? calls : 1;
        long added = task.addedSampleCost()
                + main.addCost()
                + main.reductions().stream()
                        .filter(reduction -> reduction.input().reach().isSmall())
                        .mapToLong(reduction -> reduction.plainCost(1))
                        .sum();
        long operations =
                pixels * ((rolled ? traits.rolled() : traits.unrolled()).forChannels(channels) + added * channels);
        // Rolled up, only the innermost loop over a mask unrolls, which the operations include.
        boolean knownSizes = task.masksAreKnown() && (rolled || (main.bodyCost() + added) * channels <= MOST_UNROLLED);

        long arrays = copies * traits.scratchBytes().forChannels(channels);
        arrays = arrays * WARP <= MOST_SCRATCH_BYTES ? arrays : 0;
        int threads = Math.min(MOST_THREADS, MOST_PIXELS / pixels);
        while (threads > WARP && arrays * threads > USUAL_SCRATCH_BYTES) {
            threads /= 2;
        }
        return new StepShape(pixels, calls, together, rolled, knownSizes, operations, threads, (int) arrays * threads);
    }

    public int warps() {
        return threads / WARP;
    }
}
