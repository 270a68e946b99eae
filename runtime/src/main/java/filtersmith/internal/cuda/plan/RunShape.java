package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import java.util.List;

/**
 * How the run schedule lays out its threads.
 *
 * @param pixels those of one thread in each of its rows
 * @param slides whether folds slide along a block of one row; otherwise each warp visits the taps
 * @param workers the threads of a block's row that have results
 */
record RunShape(int pixels, int rows, boolean slides, int workers, int sharedBytes) {
    static final int THREADS = 128;
    static final int MOST_ROWS = 4;
    private static final int WARP = 32;
    private static final int WIDE = 8;
    private static final int NARROW = 4;
    private static final int MOST_FEEDERS = 4;
    private static final int MOST_SHARED_BYTES = 48 << 10;

    // The registers that a thread may spend on its results.
    private static final int SLIDING_PIXEL_BYTES = 16;
    private static final int ROW_ACCUMULATOR_BYTES = 64;
    private static final int TALL_ACCUMULATOR_BYTES = 256;

    static RunShape choose(List<Reducer> reducers) {
        RunShape sliding = sliding(reducers);
        boolean allSlide = reducers.stream().allMatch(reducer -> isFinishedByFirstPass(reducer) || canSlide(reducer));
        return allSlide && sliding.sharedBytes <= MOST_SHARED_BYTES ? sliding : visiting(reducers);
    }

    static boolean hasColumnPass(Reducer reducer) {
        Task.Input input = reducer.input();
        return reducer.isSeparable() || (input.full() && input.mask().width() == 1);
    }

    static boolean isFinishedByFirstPass(Reducer reducer) {
        return ShapePass.suits(reducer) || (hasColumnPass(reducer) && !reducer.isSeparable());
    }

    /** Returns whether what is left after any first pass is a single row of cells. */
    static boolean takesOneRow(Reducer reducer) {
        return isFinishedByFirstPass(reducer)
                || hasColumnPass(reducer)
                || reducer.input().mask().height() == 1;
    }

    private static boolean canSlide(Reducer reducer) {
        return reducer.isFold()
                && reducer.input().full()
                && reducer.input().mask().width() > WIDE;
    }

    private static RunShape sliding(List<Reducer> reducers) {
        boolean paired = reducers.stream().anyMatch(RunShape::isPaired);
        int rows = Math.min(
                MOST_ROWS,
                SLIDING_PIXEL_BYTES
                        / reducers.stream().mapToInt(RunShape::slidingBytes).sum());
        rows = Math.max(paired ? 2 : 1, Integer.highestOneBit(rows));
        int shared = 0;
        for (Reducer reducer : reducers) {
            if (!isFinishedByFirstPass(reducer)) {
                int runs = THREADS + 1 + (reducer.input().mask().width() - 1) / WIDE;
                shared = Math.max(shared, (WIDE * (THREADS + 1) + runs + runs / 8) * rows * slidingBytes(reducer));
            }
        }
        return new RunShape(WIDE, rows, true, THREADS, shared);
    }

    private static boolean isPaired(Reducer reducer) {
        return reducer.lanesAccumulator().equals(Reducer.PAIR);
    }

    /** Returns the accumulators' bytes for one pixel. */
    private static int slidingBytes(Reducer reducer) {
        return reducer.input().format().channels() * (isPaired(reducer) ? Short.BYTES : reducer.accumulatorBytes());
    }

    private static RunShape visiting(List<Reducer> reducers) {
        int pixelBytes = 0;
        int widest = 1;
        for (Reducer reducer : reducers) {
            pixelBytes += reducer.input().format().channels() * reducer.accumulatorBytes();
            widest = Math.max(
                    widest,
                    isFinishedByFirstPass(reducer) ? 1 : reducer.input().mask().width());
        }
        // Rows share loads under a tall mask; under a single row, only a longer run saves shuffles.
        boolean oneRow = reducers.stream().allMatch(RunShape::takesOneRow);
        int pixels = pixelBytes <= (oneRow ? 16 : 8) ? WIDE : NARROW;
        int accumulatorBytes = oneRow ? ROW_ACCUMULATOR_BYTES : TALL_ACCUMULATOR_BYTES;
        int rows = Math.max(1, Math.min(MOST_ROWS, accumulatorBytes / (pixels * pixelBytes)));
        int feeders = Format.ceilDiv(Math.min(widest, MOST_FEEDERS * pixels) - 1, pixels);
        return new RunShape(pixels, rows, false, WARP - feeders, 0);
    }

    /** Returns how often a sample is read under a mask that has no first pass. */
    double readsOfEachSample(Mask mask) {
        if (slides) {
            return 1 + (double) mask.width() / (THREADS * pixels);
        }
        double across = (double) Format.ceilDiv(mask.width(), (long) MOST_FEEDERS * pixels) * WARP / workers;
        return across * (mask.height() + rows - 1) / rows;
    }

    int blockColumns() {
        return slides ? THREADS : WARP;
    }
}
