package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.schedule.ColumnPass.THREADS;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.ColumnPass;
import filtersmith.internal.cuda.schedule.Task;
import java.nio.ByteBuffer;

/** Prints and launches a {@link ColumnPass}. */
final class ColumnKernel extends FirstKernel {
    private static final CStruct JOB = new CStruct("fs::ColumnJob");
    private static final int PARTIALS = JOB.field("partials", 8);
    private static final int STEP = JOB.field("step", 8);
    private static final int FIRST_X = JOB.field("firstX", 4);
    private static final int SAMPLES = JOB.field("samples", 4);
    private static final int FIRST_INSIDE = JOB.field("firstInside", 4);
    private static final int END_INSIDE = JOB.field("endInside", 4);
    private static final int ROWS = JOB.field("rows", 4);
    private static final int ROWS_PER_THREAD = JOB.field("rowsPerThread", 4);
    private static final int EDGE_BLOCKS = JOB.field("edgeBlocks", 4);
    private static final int TAILS_ARE_SHARED = JOB.field("tailsAreShared", 4);

    private final ColumnPass pass;
    private final int input;
    private final int at;
    private final int entry;

    ColumnKernel(ColumnPass pass, ReducerText reducer, int input, boolean aligned, Glue glue) {
        super(pass.partial(), reducer.kind, glue.layout);
        this.pass = pass;
        this.input = input;
        at = glue.layout.add(JOB, "job" + glue.layout.size());
        String function =
                CTypes.template("reduceColumns", pass.walk(), "In" + input, pass.partial(), pass.lanes(), aligned);
        entry = glue.addKernel(
                "columns" + at,
                THREADS,
                "  " + function + "(" + reducer.down(pass.accumulator()) + ", a.in" + input + ", a.mask" + input
                        + ", a.job" + at + ");\n");
    }

    /** Those of the output, the halo, and room to start where the source is aligned. */
    @Override
    long pixels(View output, Mask mask) {
        return (long) output.width() + mask.width() - 1 + pass.lanes() - 1;
    }

    @Override
    void launch(Call call, Mask mask, long scratch, ByteBuffer to, GridLauncher grids) {
        View source = Task.inputOf(call, input);
        long pixels = pixels(call.output(), mask);
        int rows = call.output().height();
        int lanes = pass.lanes();
        int lead = Math.max(0, pass.lead(source, mask));
        int firstX = -mask.anchorX() - lead;
        int samples = Math.toIntExact(pixels * channels);
        long beforeParent = Math.max(0L, -source.x() - firstX) * channels;
        long beforeParentEnds = ((long) source.parentWidth() - source.x() - firstX) * channels;
        int firstInside = ceilDiv(beforeParent, lanes) * lanes;
        int endInside = (int) Math.max(firstInside, Math.min(samples, beforeParentEnds) / lanes * lanes);
        int edgeBlocks = ceilDiv(samples - (endInside - firstInside), THREADS);
        int rowsPerThread = pass.rowsPerThread(mask);
        int sharedBytes = pass.sharedBytes(mask);
        long start = putPicture(to, scratch, firstInside, pixels, lead, rows);
        to.putLong(at + PARTIALS, start).putLong(at + STEP, step(pixels));
        to.putInt(at + FIRST_X, firstX).putInt(at + SAMPLES, samples);
        to.putInt(at + FIRST_INSIDE, firstInside).putInt(at + END_INSIDE, endInside);
        to.putInt(at + ROWS, rows).putInt(at + ROWS_PER_THREAD, rowsPerThread);
        to.putInt(at + EDGE_BLOCKS, edgeBlocks).putInt(at + TAILS_ARE_SHARED, sharedBytes > 0 ? 1 : 0);
        int columns = edgeBlocks + ceilDiv(endInside - firstInside, (long) lanes * THREADS);
        grids.launch(entry, columns, ceilDiv(rows, rowsPerThread), THREADS, 1, sharedBytes);
    }
}
