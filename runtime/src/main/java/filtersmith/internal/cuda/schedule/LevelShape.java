package filtersmith.internal.cuda.schedule;

import filtersmith.internal.cuda.schedule.LevelGraph.Level;
import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import org.jspecify.annotations.Nullable;

/**
 * How the level schedule's threads divide a tile, whatever its size.
 *
 * @param run the pixels of a row that one thread takes
 * @param abreast the rows that neighbouring lanes take
 * @param tallest the most rows of a column that one thread takes
 * @param residentBlocks those that a multiprocessor should have registers for
 */
public record LevelShape(int run, int abreast, int tallest, int threads, int residentBlocks) {
    static final int LONG_RUN = 8;

    private static final int SHORT_RUN = 4;
    private static final int TALLEST = 16;
    private static final int THREADS = 128;

    /** The code for one pixel of all levels together, which is what takes long to compile. */
    private static final int MOST_OPERATIONS = 1200;
    /** The same for long runs. */
    private static final int FEW_OPERATIONS = 375;

    private static final int FOLD_OPERATIONS = 40;
    /** Up to this height of its windows, a column leaves registers for half as many threads again. */
    private static final int LOW_WINDOW = 33;
    /** Up to these rows of all its windows together, it leaves them for twice as many. */
    private static final int FEW_ROWS = 20;

    /** Returns null if the code would be too long. */
    static @Nullable LevelShape of(Task task, LevelGraph graph) {
        boolean wide = false;
        boolean colour = false;
        for (int input = 0; input < task.inputCount(); input++) {
            wide |= task.input(input).format().sample() == Scalar.DOUBLE;
            colour |= task.input(input).format().channels() > 1;
        }
        double operations = 0;
        int highest = 0;
        int rows = 0;
        for (Level level : graph.levels()) {
            for (int stage : level.stages()) {
                operations += LevelCost.operations(task, stage, LONG_RUN);
                colour |= task.stages().get(stage).output().channels() > 1;
            }
            for (Split split : level.splits()) {
                Reach reach = split.most();
                wide |= split.accumulator().bytes() == Long.BYTES;
                rows += reach.height();
                highest = Math.max(highest, reach.height());
                // The columns' code is there twice, for twice a run's samples.
                operations +=
                        split.regroups() ? FOLD_OPERATIONS : reach.width() * split.channels() + 4 * reach.height();
            }
        }
        if (operations > MOST_OPERATIONS) {
            return null;
        }
        int run = wide || colour || operations > FEW_OPERATIONS ? SHORT_RUN : LONG_RUN;
        // One level of floats mostly waits for its loads, which more threads hide.
        boolean waits = run == LONG_RUN
                && graph.levels().size() == 1
                && highest > 0
                && highest <= LOW_WINDOW
                && task.formatOf(task.stored().get(0)).sample() == Scalar.FLOAT;
        return waits
                ? new LevelShape(run, 2, TALLEST, 2 * THREADS, rows <= FEW_ROWS ? 4 : 3)
                : new LevelShape(run, wide || run == LONG_RUN ? 2 : 1, wide ? TALLEST / 2 : TALLEST, THREADS, 4);
    }
}
