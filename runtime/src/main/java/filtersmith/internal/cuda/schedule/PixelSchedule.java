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

    /** The count includes the cases that are not chosen, which in a warp are three quarters. */
    private static final int MOST_TO_CHOOSE_FROM = 2800;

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
        int operations = task.hasOpenLoop()
                ? MOST_LOOPING_IN_ROWS
                : chooses(task) ? MOST_TO_CHOOSE_FROM : MOST_OPERATIONS_IN_ROWS;
        int mostRows = chooses(task) && task.main().calls() > 1 ? 2 : MOST_ROWS;
        return IntStream.of(1, task.main().hasNeighbours() ? 1 : mostRows)
                .mapToObj(rows -> new PixelSchedule(
                        task, StepShape.choose(task, task.main().calls(), rows, operations, false)))
                .distinct()
                .toList();
    }

    /** Returns whether it is a sampler's kernel of which a compiled-in choice may leave only a part. */
    private static boolean chooses(Task task) {
        return !task.hasOpenLoop()
                && task.main().inputs().get(0).sampler()
                && task.main().values().stream().anyMatch(ValueKind.Choice.class::isInstance);
    }

    /** Returns whether a thread's pixels lie side by side, as suits a kernel that reads one sample for each result. */
    public boolean onlyMoves() {
        StageKind main = task.main();
        return shape.pixels() == MOST_ROWS
                && shape.warps() % MOST_ROWS == 0
                && main.inputs().size() == 1
                && main.inputs().get(0).sampler()
                && main.traits().reads() == 1;
    }

    @Override
    public Cost cost() {
        return Cost.of(task, SampleCost.inStep(task, READ, 1) + PLACE * (1 + 1.0 / shape.pixels()) / 2);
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
        boolean pays = !input.format().type().isInteger()
                || shape.operations() <= (chooses(task) ? MOST_TO_CHOOSE_FROM : MOST_LOOPING_IN_ROWS);
        return pays
                && shape.together()
                && task.scheduled() == 0
                && input.format().isOneAccess();
    }

    @Override
    public Alignment alignmentOf(Call call) {
        for (int i = 0; i < task.firstInputOf(1); i++) {
            View view = Task.inputOf(call, i);
            if (loadsWholePixels(task.stages().get(0).inputs().get(i))
                    && (view.offset() | view.step()) % view.pixelBytes() != 0) {
                return Alignment.NONE_ALIGNED;
            }
        }
        return Alignment.ALL_ALIGNED;
    }
}
