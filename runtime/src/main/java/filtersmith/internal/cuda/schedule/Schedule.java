package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How the threads of one task walk its images. It serves all threads of the host, and images of all sizes. */
public sealed interface Schedule
        permits TileSchedule, RunSchedule, BlockSchedule, PixelSchedule, TableSchedule, ResampleSchedule, StripSchedule {
    /** Returns the schedules that can do a task, cheapest first. A call takes the first that suits it. */
    static List<Schedule> candidates(Task task) {
        if (!task.main().resamples().isEmpty()) {
            return ResampleSchedule.of(task);
        }
        List<Schedule> all = new ArrayList<>();
        Schedule inRegisters = task.measures() ? StripSchedule.inRegisters(task) : TileSchedule.of(task);
        RunShape runs = task.main().runs();
        if (inRegisters != null) {
            all.add(inRegisters);
        } else if (runs != null) {
            all.add(new RunSchedule(task, runs));
        }
        // Only a body that reads many cells itself can make up for reducing a large mask once for each sample.
        boolean onlyReduces = runs != null
                && task.main().traits().reads() <= task.main().inputs().size();
        if (!task.stagesWindows() && !onlyReduces) {
            all.addAll(BlockSchedule.of(task));
            all.addAll(task.measures() ? List.of(StripSchedule.inMemory(task)) : PixelSchedule.of(task));
        }
        TableSchedule table = task.measures() ? null : TableSchedule.of(task);
        if (table != null) {
            all.add(table);
        }
        all.sort(Comparator.comparingDouble(Schedule::cost));
        return List.copyOf(all);
    }

    Task task();

    /** Returns roughly the instructions that a GPU could run in the time that one pixel takes. */
    double cost();

    /** Returns whether it can do this call, and whether that pays. Some candidate suits every call. */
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
