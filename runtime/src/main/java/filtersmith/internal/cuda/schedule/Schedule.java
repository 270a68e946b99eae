package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How the threads of one task walk its images. It serves all threads of the host, and images of all sizes. */
public sealed interface Schedule
        permits TileSchedule,
                WalkSchedule,
                LevelSchedule,
                RunSchedule,
                BlockSchedule,
                PixelSchedule,
                TableSchedule,
                ResampleSchedule,
                ShrinkSchedule,
                StripSchedule {
    /** Returns the schedules that can do a task as one kernel, cheapest first. A call takes the first that suits it. */
    static List<Schedule> candidates(Task task) {
        List<Schedule> all = new ArrayList<>(TileSchedule.of(task));
        all.addAll(LineSchedules.of(task, !all.isEmpty()));
        all.addAll(LevelSchedule.of(task));
        all.addAll(StripSchedule.ofGraph(task));
        all.addAll(PatchLeadIn.schedules(task));
        all.sort(Comparator.comparingDouble(schedule -> schedule.cost().microseconds()));
        return List.copyOf(all);
    }

    Task task();

    Cost cost();

    /** Returns what it adds to the kernel's argument for the weights of large masks, if that may be much. */
    default int weightBytes() {
        return 0;
    }

    /** Returns whether it can do a pass with these sizes and masks. If none can, the steps run one by one. */
    default boolean suits(Pass pass) {
        return true;
    }

    /** Returns whether it can do this call, and whether that pays. Of those that suit a pass, some suits every call. */
    default boolean suits(Call call) {
        return true;
    }

    /** Returns whether it also runs the kernel on samples that the call lacks, which is safe only if that cannot fault. */
    default boolean speculates(Call call) {
        return false;
    }

    /** Returns which form of the kernel suits images that lie in memory as this call's do. */
    Alignment alignmentOf(Call call);
}
