package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.Call;
import filtersmith.internal.View;
import filtersmith.spi.Reduction.Operation;
import java.nio.ByteBuffer;

/** Reduces a large mask's columns into a temporary image, for the run schedule to finish; see columns.cuh. */
final class ColumnPass {
    private static final int LANES = 4;
    private static final int BATCH = 8;
    private static final int BLOCK_COLUMNS = 128;
    private static final int JOB_BYTES = 32;
    private static final int STEP_UNIT = 128;

    /** A running sum pays for the mask's height before its first result, so it must go on for a while. */
    private static final int FEWEST_RUNNING_ROWS = Integer.getInteger("tune.running", 32);

    private enum Walk {
        RUNNING,
        TAILS_AND_HEADS,
        TAPS
    }

    private final Task.Input input;
    private final Walk walk;
    private final String partialType;
    private final int partialBytes;
    private final String name;
    private final int jobAt;
    private final int pictureAt;
    private final int entry;

    ColumnPass(Reducer reducer, int index, Arguments arguments, Glue glue) {
        input = reducer.input();
        int height = input.mask().height();
        walk = reducer.isIntegerSum()
                ? Walk.RUNNING
                : reducer.isFold() && height > BATCH ? Walk.TAILS_AND_HEADS : Walk.TAPS;
        Operation operation = reducer.operation();
        if (operation == Operation.MIN || operation == Operation.MAX) {
            partialType = input.format().sample();
            partialBytes = input.format().type().bytes();
        } else if (operation == Operation.SUM
                && input.format().type() == PixelType.U8
                && reducer.accumulatorBytes() == 4
                && height * 255 <= 0xffff) {
            partialType = "unsigned short";
            partialBytes = 2;
        } else {
            partialType = reducer.accumulator();
            partialBytes = reducer.accumulatorBytes();
        }
        name = "partials" + index;
        jobAt = arguments.struct().add("fs::ColumnJob", "job" + index, JOB_BYTES);
        pictureAt = arguments.struct().add("fs::Picture", name, Pictures.BYTES);
        int in = input.index();
        entry = glue.addKernel(
                "columns" + index,
                String.valueOf(BLOCK_COLUMNS),
                "  fs::reduceColumns<fs::" + walk + ", In" + in + ", " + partialType + ">("
                        + reducer.down(arguments, reducer.accumulator()) + ", a.in" + in + ", a.mask" + in + ", a.job"
                        + index + ");\n");
    }

    /** Returns the temporary image in C++. Its column 0 is the first column of pixel 0's window. */
    String picture() {
        return "a." + name;
    }

    String format() {
        return "fs::Format<" + partialType + ", " + input.format().channels() + ">";
    }

    /** Returns the pixels of a temporary row: the output's, the halo, and room to start where the source is aligned. */
    private long pixels(Call call) {
        return (long) call.output().width() + input.mask().width() - 1 + LANES - 1;
    }

    private long step(Call call) {
        long bytes = (pixels(call) * input.format().channels() + LANES) * partialBytes;
        return (bytes + STEP_UNIT - 1) / STEP_UNIT * STEP_UNIT;
    }

    long scratchBytes(Call call) {
        return step(call) * call.output().height();
    }

    void launch(Call call, long scratch, ByteBuffer to, Launcher launcher) {
        Mask mask = input.mask();
        int channels = input.format().channels();
        int rows = call.output().height();
        int lead = lead(call.inputs().get(input.index()));
        int samples = Math.toIntExact(pixels(call) * channels);
        int rowsPerThread = switch (walk) {
            case RUNNING -> Math.max(FEWEST_RUNNING_ROWS, Format.ceilDiv(mask.height(), BATCH) * BATCH);
            case TAILS_AND_HEADS -> mask.height();
            case TAPS -> BATCH;
        };
        to.putLong(jobAt, scratch).putLong(jobAt + 8, step(call));
        to.putInt(jobAt + 16, -mask.anchorX() - lead).putInt(jobAt + 20, samples);
        to.putInt(jobAt + 24, rows).putInt(jobAt + 28, rowsPerThread);
        to.putLong(pictureAt, scratch + (long) lead * channels * partialBytes).putLong(pictureAt + 8, step(call));
        Pictures.putEdges(to, pictureAt, -lead, 0, samples / channels - lead, rows);
        launcher.launch(
                entry,
                Format.ceilDiv(samples, LANES * BLOCK_COLUMNS),
                Format.ceilDiv(rows, rowsPerThread),
                BLOCK_COLUMNS,
                1,
                0);
    }

    /** Returns how many pixels before the halo the source is aligned. */
    private int lead(View source) {
        int access = Format.accessFor(LANES * source.type().bytes());
        for (int lead = 0; lead < LANES; lead++) {
            if ((source.offset() - (long) (input.mask().anchorX() + lead) * source.pixelBytes()) % access == 0) {
                return lead;
            }
        }
        return 0;
    }
}
