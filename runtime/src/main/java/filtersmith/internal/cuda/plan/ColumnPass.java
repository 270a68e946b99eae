package filtersmith.internal.cuda.plan;

import static java.util.Objects.requireNonNull;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.Reduction.Operation;
import java.nio.ByteBuffer;

/** Reduces a large mask's columns; see columns.cuh. */
final class ColumnPass implements FirstPass {
    private static final int BATCH = 8;
    private static final int THREADS = 128;
    private static final int JOB_BYTES = 48;
    /** A running sum pays for the mask's height before its first result, so it must go on for a while. */
    private static final int FEWEST_RUNNING_ROWS = 16;
    /** Up to this height, reading rows again costs less than keeping tails in device memory. */
    private static final int TALLEST_WITH_SHARED_TAILS = 128;

    private static final int SHARED_TAIL_BYTES = 32 << 10;
    /** Wider threads leave too few of them to keep memory busy. */
    private static final int FOLDED_BYTES = 8;

    /** A walk of this many rows leaves so few threads that arithmetic takes twice as long. */
    private static final int SLOW_WALK_ROWS = 64;

    private enum Walk {
        RUNNING,
        TAILS_AND_HEADS,
        TAPS
    }

    private final Task.Input input;
    private final int lanes;
    private final int rowsPerThread;
    private final int sharedBytes;
    private final Temporary temporary;
    private final int jobAt;
    private final int entry;

    /** With {@code aligned}, the source must satisfy {@link #isAligned}. */
    ColumnPass(Reducer reducer, boolean aligned, Arguments arguments, Glue glue) {
        input = reducer.input();
        Format format = input.format();
        lanes = lanesFor(reducer);
        rowsPerThread = rowsPerThread(reducer);
        sharedBytes = sharesTails(reducer) ? rowsPerThread * tailRowBytes(reducer) : 0;
        Struct struct = arguments.struct();
        String accumulator = reducer.lanesAccumulator();
        if (reducer.isExtreme()) {
            temporary = new Temporary(format.sample(), format.type().bytes(), format.channels(), struct);
        } else if (reducer.operation() == Operation.SUM
                && format.type() == PixelType.U8
                && input.mask().height() * 255 <= 0xffff) {
            accumulator = Reducer.PAIR;
            temporary = new Temporary("unsigned short", Short.BYTES, format.channels(), struct);
        } else {
            temporary = new Temporary(accumulator, reducer.accumulatorBytes(), format.channels(), struct);
        }
        int name = struct.size();
        jobAt = struct.add("fs::ColumnJob", "job" + name, JOB_BYTES);
        int in = input.index();
        entry = glue.addKernel(
                "columns" + name,
                String.valueOf(THREADS),
                "  fs::reduceColumns<fs::" + walkFor(reducer) + ", In" + in + ", " + temporary.sample() + ", " + lanes
                        + ", "
                        + aligned
                        + ">(" + reducer.down(arguments, accumulator) + ", a.in" + in + ", a.mask" + in + ", a.job"
                        + name
                        + ");\n");
    }

    private static Walk walkFor(Reducer reducer) {
        return reducer.isIntegerSum()
                ? Walk.RUNNING
                : reducer.isFold() && reducer.input().mask().height() > BATCH ? Walk.TAILS_AND_HEADS : Walk.TAPS;
    }

    /** Returns the samples of a row that one thread takes. */
    private static int lanesFor(Reducer reducer) {
        int sampleBytes = reducer.input().format().type().bytes();
        if (walkFor(reducer) == Walk.TAPS) {
            return reducer.lanesAccumulator().equals(Reducer.PAIR) ? 8 : sampleBytes == Double.BYTES ? 2 : 4;
        }
        return FOLDED_BYTES / sampleBytes;
    }

    private static boolean sharesTails(Reducer reducer) {
        return walkFor(reducer) == Walk.TAILS_AND_HEADS
                && reducer.input().mask().height() <= TALLEST_WITH_SHARED_TAILS;
    }

    private static int tailRowBytes(Reducer reducer) {
        int sampleBytes = reducer.isExtreme() ? reducer.input().format().type().bytes() : reducer.accumulatorBytes();
        return THREADS * lanesFor(reducer) * sampleBytes;
    }

    private static int rowsPerThread(Reducer reducer) {
        int height = reducer.input().mask().height();
        return switch (walkFor(reducer)) {
            case RUNNING ->
                height <= 2 * FEWEST_RUNNING_ROWS ? FEWEST_RUNNING_ROWS : Format.ceilDiv(height, BATCH) * BATCH;
            case TAILS_AND_HEADS ->
                sharesTails(reducer) ? Math.min(height, SHARED_TAIL_BYTES / tailRowBytes(reducer) + 1) : height;
            case TAPS -> BATCH;
        };
    }

    /** Returns how often a sample is read, where the reads of a long walk count for more. */
    static double readsOfEachSample(Reducer reducer) {
        int height = reducer.input().mask().height();
        double rows = rowsPerThread(reducer);
        return switch (walkFor(reducer)) {
            case RUNNING -> (2 + height / rows) * (1 + rows / SLOW_WALK_ROWS);
            case TAILS_AND_HEADS -> (1 + height / rows) * (1 + rows / SLOW_WALK_ROWS);
            case TAPS -> 1 + Format.ceilDiv(height, BATCH);
        };
    }

    /** Returns whether every thread's samples of this source can start at a multiple of their access size. */
    static boolean isAligned(Reducer reducer, Call call) {
        return lead(sourceOf(reducer.input(), call), reducer.input().mask(), lanesFor(reducer)) >= 0;
    }

    /** Returns a stored image, or the outline of one that a lead-in computes. */
    private static View sourceOf(Task.Input input, Call call) {
        int follower = input.index() - call.inputs().size();
        return follower < 0
                ? call.inputs().get(input.index())
                : requireNonNull(call.pass().steps().get(follower + 1).picture());
    }

    /** Returns how many pixels before the halo the source is aligned, or -1. */
    private static int lead(View source, Mask mask, int lanes) {
        int access = Format.accessFor(lanes * source.type().bytes());
        for (int lead = 0; lead < lanes && source.step() % access == 0; lead++) {
            if ((source.offset() - (long) (mask.anchorX() + lead) * source.pixelBytes()) % access == 0) {
                return lead;
            }
        }
        return -1;
    }

    @Override
    public Temporary temporary() {
        return temporary;
    }

    /** Returns the pixels of a temporary row: the output's, the halo, and room to start where the source is aligned. */
    private long pixels(Call call) {
        return (long) call.output().width() + input.mask().width() - 1 + lanes - 1;
    }

    @Override
    public long scratchBytes(Call call) {
        return temporary.bytes(pixels(call), call.output().height());
    }

    @Override
    public void launch(Call call, long scratch, ByteBuffer to, Launcher launcher) {
        Mask mask = input.mask();
        View source = sourceOf(input, call);
        long channels = input.format().channels();
        int rows = call.output().height();
        int lead = Math.max(0, lead(source, mask, lanes));
        int firstX = -mask.anchorX() - lead;
        int samples = Math.toIntExact(pixels(call) * channels);
        long beforeParent = Math.max(0, -source.x() - firstX) * channels;
        long beforeParentEnds = ((long) source.parentWidth() - source.x() - firstX) * channels;
        int firstInside = Format.ceilDiv(beforeParent, lanes) * lanes;
        int endInside = (int) Math.max(firstInside, Math.min(samples, beforeParentEnds) / lanes * lanes);
        int edgeBlocks = Format.ceilDiv(samples - (endInside - firstInside), THREADS);

        long start = temporary.start(scratch, firstInside);
        temporary.put(to, start, pixels(call), lead, rows);
        to.putLong(jobAt, start).putLong(jobAt + 8, temporary.step(pixels(call)));
        to.putInt(jobAt + 16, firstX).putInt(jobAt + 20, samples);
        to.putInt(jobAt + 24, firstInside).putInt(jobAt + 28, endInside);
        to.putInt(jobAt + 32, rows).putInt(jobAt + 36, rowsPerThread);
        to.putInt(jobAt + 40, edgeBlocks).putInt(jobAt + 44, sharedBytes > 0 ? 1 : 0);
        launcher.launch(
                entry,
                edgeBlocks + Format.ceilDiv(endInside - firstInside, (long) lanes * THREADS),
                Format.ceilDiv(rows, rowsPerThread),
                THREADS,
                1,
                sharedBytes);
    }
}
