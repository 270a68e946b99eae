package filtersmith.internal.cuda.schedule;

import java.util.List;
import java.util.function.ToIntFunction;

/** Tells what filters take if they share a kernel. Groups are chosen so that the sum of those times is least. */
public final class Fusion {
    public static final int MOST_STAGES = 24;

    /** Leaves some of what a kernel can take to the schedules, which add their grids and weights. */
    private static final int MOST_ARGUMENT_BYTES = 3400;

    /** Estimates err, so filters stay apart unless joining them promises this share of their time. */
    private static final double MARGIN = 0.05;

    /** A long kernel errs alike with and without what joins it, so the margin is at most these microseconds a stage. */
    private static final double MOST_MARGIN = 1;

    /** Estimates fall short where a tile computes a wide halo from three-byte pixels, with few warps to hide the loads. */
    private static final double WIDE_HALO_MARGIN = 0.2;

    private static final int WIDE_HALO_CELLS = 25;

    private Fusion() {}

    /** Returns the time of a task as one kernel, which is infinite if it cannot be one. */
    public static double microseconds(Task task, ToIntFunction<Task> argumentBytes) {
        if (task.stages().size() == 1) {
            return Schedule.candidates(task).get(0).cost().microseconds();
        }
        List<Schedule> candidates = carriesComputedAlpha(task) ? List.of() : Schedule.candidates(task);
        int weights = candidates.stream().mapToInt(Schedule::weightBytes).max().orElse(0);
        if (candidates.isEmpty() || argumentBytes.applyAsInt(task) + weights > MOST_ARGUMENT_BYTES) {
            return Double.POSITIVE_INFINITY;
        }
        double time = candidates.get(0).cost().microseconds();
        if (candidates.get(0) instanceof TileSchedule && hasWideColourHalo(task)) {
            return time + WIDE_HALO_MARGIN * time;
        }
        return time + Math.min(MARGIN * time, MOST_MARGIN * task.stages().size());
    }

    private static boolean hasWideColourHalo(Task task) {
        return task.stagedReach().cells() >= WIDE_HALO_CELLS
                && task.stored().stream()
                        .anyMatch(source -> task.formatOf(source).pixelBytes() == 3);
    }

    /** A kernel's result cannot become the alpha that an output only copies. */
    private static boolean carriesComputedAlpha(Task task) {
        for (int number = 0; number < task.stages().size(); number++) {
            StageKind stage = task.stages().get(number);
            Task.Source source = task.sourceOf(task.firstInputOf(number));
            if (stage.hasAlpha()
                    && !source.stored()
                    && stage.firstInput().format().channels() == 4
                    && !task.stages().get(source.number()).hasAlpha()) {
                return true;
            }
        }
        return false;
    }
}
