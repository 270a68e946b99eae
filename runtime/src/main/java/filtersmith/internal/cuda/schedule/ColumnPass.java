package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.View;
import filtersmith.spi.Reduction.Operation;

/**
 * Reduces a large mask's columns; see columns.cuh.
 *
 * @param lanes the samples of a row that one thread takes
 * @param partial the type of the results
 * @param tailRowBytes what a block needs to keep one row of tails
 */
public record ColumnPass(ColumnWalk walk, int lanes, Scalar accumulator, Scalar partial, int tailRowBytes)
        implements RunShape.Method {
    public static final int THREADS = 128;

    private static final int BATCH = 8;
    /** A running sum pays for the mask's height before its first result, so it must go on for a while. */
    private static final int FEWEST_RUNNING_ROWS = 16;
    /** Up to this height, reading rows again costs less than keeping tails in device memory. */
    private static final int TALLEST_WITH_SHARED_TAILS = 128;

    private static final int SHARED_TAIL_BYTES = 32 << 10;
    /** Wider threads leave too few of them to keep memory busy. */
    private static final int FOLDED_BYTES = 8;
    /** A walk of this many rows leaves so few threads that arithmetic takes twice as long. */
    private static final int SLOW_WALK_ROWS = 64;

    private static final double OVERHEAD = 50;
    private static final double TAP = 2.75;
    private static final double FOLD = 45;

    /** How a thread goes down its column. */
    public enum ColumnWalk {
        RUNNING,
        TAILS_AND_HEADS,
        TAPS
    }

    static ColumnPass of(ReductionKind reduction, Mask mask) {
        Scalar sample = reduction.input().format().sample();
        Scalar accumulator = reduction.runAccumulator(true);
        ColumnWalk walk = reduction.isIntegerSum()
                ? ColumnWalk.RUNNING
                : reduction.isFold() && mask.height() > BATCH ? ColumnWalk.TAILS_AND_HEADS : ColumnWalk.TAPS;
        int lanes = walk != ColumnWalk.TAPS
                ? FOLDED_BYTES / sample.bytes()
                : accumulator == Scalar.PAIR ? 8 : sample == Scalar.DOUBLE ? 2 : 4;
        boolean sumsBytes = reduction.isIntegerSum()
                && reduction.source().operation() != Operation.SUM_OF_SQUARES
                && sample == Scalar.U8;
        if (sumsBytes && mask.height() * 255 <= 0xffff) {
            return new ColumnPass(walk, lanes, Scalar.PAIR, Scalar.U16, 0);
        }
        Scalar partial = reduction.isExtreme() ? sample : accumulator;
        return new ColumnPass(walk, lanes, accumulator, partial, THREADS * lanes * partial.bytes());
    }

    private boolean sharesTails(Mask mask) {
        return walk == ColumnWalk.TAILS_AND_HEADS && mask.height() <= TALLEST_WITH_SHARED_TAILS;
    }

    public int sharedBytes(Mask mask) {
        return sharesTails(mask) ? rowsPerThread(mask) * tailRowBytes : 0;
    }

    public int rowsPerThread(Mask mask) {
        int height = mask.height();
        return switch (walk) {
            case RUNNING -> height <= 2 * FEWEST_RUNNING_ROWS ? FEWEST_RUNNING_ROWS : ceilDiv(height, BATCH) * BATCH;
            case TAILS_AND_HEADS -> sharesTails(mask) ? Math.min(height, SHARED_TAIL_BYTES / tailRowBytes + 1) : height;
            case TAPS -> BATCH;
        };
    }

    /** Includes the pass along the rows. */
    @Override
    public double cost(Mask mask) {
        return walk == ColumnWalk.TAPS ? OVERHEAD + TAP * (mask.width() + mask.height()) : FOLD * partial.bytes();
    }

    @Override
    public double readsOfEachSample(Mask mask) {
        double rows = rowsPerThread(mask);
        return walk == ColumnWalk.TAPS
                ? 1 + ceilDiv(mask.height(), BATCH)
                : ((walk == ColumnWalk.RUNNING ? 2 : 1) + mask.height() / rows) * (1 + rows / SLOW_WALK_ROWS);
    }

    /** Returns how many pixels before the halo every thread's samples of the source are aligned, or -1. */
    public int lead(View source, Mask mask) {
        int lowBits = PixelFormat.accessFor(lanes * source.type().bytes()) - 1;
        for (int lead = 0; lead < lanes && (source.step() & lowBits) == 0; lead++) {
            if (((source.offset() - (long) (mask.anchorX() + lead) * source.pixelBytes()) & lowBits) == 0) {
                return lead;
            }
        }
        return -1;
    }
}
