package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import java.util.List;
import java.util.stream.IntStream;

/** A thread for each pixel, or for a few under one another; see pixels.cuh. */
public record PixelSchedule(Task task, StepShape shape) implements Schedule {
    public static final int BLOCK_COLUMNS = 32;

    private static final int MOST_ROWS = 4;

    /** A longer kernel has enough loads in flight with one pixel, and little to save on finding its place. */
    private static final int MOST_OPERATIONS_IN_ROWS = 600;

    /** Pixels also share the counting of a loop. */
    private static final int MOST_LOOPING_IN_ROWS = 800;

    /** A short kernel with no more samples than this fits the 32 registers that let a multiprocessor run all its threads. */
    private static final int MOST_LIGHT_SAMPLES = 6;

    private static final int ALL_THREADS = 2048;

    /** Fewer threads than this leave a large GPU partly idle. */
    private static final int FEWEST_THREADS = 200_000;

    /** An address, a load and a conversion. */
    private static final int READ = 3;

    private static final int PLACE = 30;

    /** Returns one with a pixel for each thread, and perhaps one with several for large images. */
    static List<PixelSchedule> of(Task task) {
        int operations = task.hasOpenLoop() ? MOST_LOOPING_IN_ROWS : MOST_OPERATIONS_IN_ROWS;
        return IntStream.of(1, task.main().hasNeighbours() ? 1 : MOST_ROWS)
                .mapToObj(rows -> new PixelSchedule(
                        task, StepShape.choose(task, task.main().calls(), rows, operations, false)))
                .distinct()
                .toList();
    }

    @Override
    public double cost() {
        return SampleCost.inStep(task, READ, 1) + PLACE * (1 + 1.0 / shape.pixels()) / 2;
    }

    @Override
    public boolean suits(Call call) {
        return shape.pixels() == 1
                || (long) call.output().width() * call.output().height() >= (long) FEWEST_THREADS * shape.pixels();
    }

    /** Returns for how many blocks a multiprocessor must have registers, or 0. Short kernels wait for memory. */
    public int fewestBlocks() {
        boolean light = shape.operations() <= MOST_OPERATIONS_IN_ROWS
                && shape.pixels() * task.output().channels() <= MOST_LIGHT_SAMPLES
                && shape.scratchBytes() == 0
                && task.main().inputs().stream().noneMatch(input -> input.seen() == Scalar.DOUBLE);
        return light ? ALL_THREADS / shape.threads() : 0;
    }

    /** Returns whether one access loads a whole pixel of an input, where that is aligned. */
    public boolean loadsWholePixels(InputKind input) {
        // Taking integers apart costs more instructions than loading each, which a long kernel is bound by.
        boolean pays = !input.format().type().isInteger() || shape.operations() <= MOST_LOOPING_IN_ROWS;
        return pays
                && shape.together()
                && task.scheduled() == 0
                && input.format().isOneAccess();
    }

    @Override
    public Alignment alignmentOf(Call call) {
        for (int i = 0; i < call.inputs().size(); i++) {
            View view = call.inputs().get(i);
            if (loadsWholePixels(task.stages().get(0).inputs().get(i))
                    && (view.offset() | view.step()) % view.pixelBytes() != 0) {
                return Alignment.NONE_ALIGNED;
            }
        }
        return Alignment.ALL_ALIGNED;
    }
}
