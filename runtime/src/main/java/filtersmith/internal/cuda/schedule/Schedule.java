package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;

/** How the threads of one task walk its images. It serves all threads of the host, and images of all sizes. */
public sealed interface Schedule permits TileSchedule, RunSchedule, PixelSchedule {
    static Schedule choose(Task task) {
        TileShape tile = TileShape.choose(task);
        RunShape runs = task.main().runs();
        return tile != null
                ? new TileSchedule(task, tile)
                : runs != null ? new RunSchedule(task, runs) : PixelSchedule.of(task);
    }

    Task task();

    /** Returns which form of the kernel suits images that lie in memory as this call's do. */
    Alignment alignmentOf(Call call);
}
