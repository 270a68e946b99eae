package filtersmith.internal.cuda.schedule;

import filtersmith.spi.Reduction.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Chooses which consecutive filters share a kernel. */
public final class Fusion {
    private static final int MOST_STAGES = 8;
    private static final int MOST_REDUCTIONS = 4;
    /** Half of what a kernel can take, since schedules add weights of their own. */
    private static final int MOST_ARGUMENT_BYTES = 2048;
    /** The operations that joining may add to the code for a single sample, which decides the time to compile. */
    private static final int MOST_ADDED_OPERATIONS = 1600;

    private Fusion() {}

    /** Divides stages, each of which reads only the result of the one before, into the tasks of kernels. */
    public static List<Task> divide(List<StageKind> stages, ToIntFunction<Task> argumentBytes) {
        List<Task> tasks = new ArrayList<>();
        for (int first = 0, end = 1; first < stages.size(); first = end++) {
            while (end < stages.size() && joins(stages.subList(first, end + 1), argumentBytes)) {
                end++;
            }
            tasks.add(Task.of(stages.subList(first, end)));
        }
        return tasks;
    }

    /** Returns whether the last stage should join the others, which are already joined. */
    private static boolean joins(List<StageKind> stages, ToIntFunction<Task> argumentBytes) {
        Task joined = Task.of(stages);
        if (!isPossible(joined)
                || stages.stream().map(Task::alone).mapToInt(argumentBytes).sum() > MOST_ARGUMENT_BYTES) {
            return false;
        }
        if (joined.measures()) {
            return joined.leadIn().stream().allMatch(StageKind::isPointOperation)
                    && !joined.readsHalfSize()
                    && LeadInCost.pays(joined);
        }
        Task earlier = Task.of(stages.subList(0, joined.lastNumber()));
        Task next = Task.alone(joined.last());
        if (prefersTable(earlier) || prefersTable(next) || prefersTable(joined)) {
            return prefersTable(joined);
        }
        if (joined.scheduled() == joined.lastNumber()) {
            return LeadInCost.pays(joined);
        }
        TileShape earlierShape = TileShape.choose(earlier);
        if (earlierShape == null) {
            return joined.last().isPointOperation() && !repeatsWork(joined);
        }
        TileShape nextShape = TileShape.choose(next);
        TileShape shape = TileShape.choose(joined);
        if (shape == null || nextShape == null) {
            return false;
        }
        double apart = TileCost.time(earlier, earlierShape) + TileCost.time(next, nextShape);
        return TileCost.time(joined, shape) <= allowance(earlier, joined.last()) * apart;
    }

    private static boolean prefersTable(Task task) {
        return TableSchedule.of(task) != null && Schedule.candidates(task).get(0) instanceof TableSchedule;
    }

    /** Corrects the estimates by what the chains benchmark measures. */
    private static double allowance(Task earlier, StageKind next) {
        if (next.isPointOperation() || earlier.stages().stream().allMatch(StageKind::isPointOperation)) {
            // Estimates of point operations run high, since they count what a thread computes only once.
            return 1.65;
        }
        // A mean keeps its cells in registers for a sum that overflows, which costs more than the traffic it saves.
        if (next.kernel().reductions().stream().anyMatch(reduction -> reduction.operation() == Operation.MEAN)) {
            return 0;
        }
        // Narrow samples leave little traffic to save, and the costly frame around the tiles is as many bytes wide.
        return switch (earlier.output().type()) {
            case U8 -> 0.6;
            case U16, S16 -> 0.72;
            case F32, F64 -> 1;
        };
    }

    private static boolean isPossible(Task task) {
        StageKind next = task.last();
        InputKind input = next.firstInput();
        boolean endsLeadIn = task.scheduled() == task.lastNumber();
        boolean canRead = !input.format().halfSize()
                && !input.fenced()
                && (endsLeadIn || (!input.sampler() && input.reach().isSmall()));
        // A kernel's result cannot become the alpha that the destination only copies.
        boolean computesAlpha = next.hasAlpha()
                && input.format().channels() == 4
                && !task.stages().get(task.lastNumber() - 1).hasAlpha();
        boolean samplesAlpha = !endsLeadIn
                && task.main().hasAlpha()
                && task.main().firstInput().sampler();
        List<StageKind> all = task.stages();
        // Only a resampling reads its lead-in from even columns on.
        boolean splitsHalves = task.readsHalfSize() && !(endsLeadIn && next.onlyResamples());
        // A thread that faults in a lead-in leaves others with junk, on which a loop might never end.
        boolean mayHang = task.scheduled() > 0
                && (task.main().runs() != null || !task.main().resamples().isEmpty())
                && all.stream()
                        .skip(task.scheduled())
                        .anyMatch(stage -> stage.traits().hasOpenLoop());
        return canRead
                && !mayHang
                && !computesAlpha
                && !samplesAlpha
                && (next.isPointOperation() || !splitsHalves)
                && all.size() <= MOST_STAGES
                && all.stream().mapToInt(stage -> stage.reductions().size()).sum() <= MOST_REDUCTIONS
                && task.addedSampleCost() <= MOST_ADDED_OPERATIONS;
    }

    /** In a run, every channel of the result would read the main stage's cells for all channels again. */
    private static boolean repeatsWork(Task task) {
        return task.main().runs() != null
                && task.main().traits().reads() > 0
                && task.last().readsAllChannels()
                && task.output().channels() > 1;
    }
}
