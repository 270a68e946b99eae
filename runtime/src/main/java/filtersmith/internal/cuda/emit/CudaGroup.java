package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;
import static filtersmith.internal.cuda.schedule.PixelSchedule.BLOCK_COLUMNS;
import static filtersmith.internal.cuda.schedule.PixelSchedule.BLOCK_ROWS;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.PixelSchedule;
import filtersmith.internal.cuda.schedule.RunSchedule;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.TileSchedule;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Consecutive filters in one kernel, with a program for each schedule and alignment that has been met. */
public final class CudaGroup implements Group {
    /** Kernels count rows, and the samples of a row, in ints, with room for a mask and a block beyond the end. */
    private static final long MOST_SAMPLES_A_SIDE = Integer.MAX_VALUE - (1 << 24);

    private static final int ALIGNMENTS = Alignment.values().length;

    private final List<Schedule> candidates;
    private final AtomicReferenceArray<CudaProgram> programs;

    public CudaGroup(List<Schedule> candidates) {
        this.candidates = candidates;
        programs = new AtomicReferenceArray<>(candidates.size() * ALIGNMENTS);
    }

    /** Returns the size of a task's argument, before its schedule adds to it. */
    public static int argumentBytes(Task task) {
        return new KernelArguments(task, true).layout.size();
    }

    /** Returns the program for images that lie in memory as this call's do. */
    @SuppressWarnings("EnumOrdinal") // an index into an array, because every launch looks it up
    public static CudaProgram programFor(Call call) {
        for (int i = 0; i <= call.inputs().size(); i++) {
            checkSize(i == 0 ? call.output() : call.inputs().get(i - 1));
        }
        CudaGroup group = (CudaGroup) call.pass().group();
        int choice = 0;
        while (!group.candidates.get(choice).suits(call)) {
            choice++;
        }
        Schedule schedule = group.candidates.get(choice);
        Alignment alignment = schedule.alignmentOf(call);
        int slot = choice * ALIGNMENTS + alignment.ordinal();
        if (group.programs.get(slot) == null) {
            group.programs.compareAndSet(slot, null, print(schedule, alignment));
        }
        return group.programs.get(slot);
    }

    private static void checkSize(View view) {
        if ((long) view.parentWidth() * view.layout().channels() > MOST_SAMPLES_A_SIDE
                || view.parentHeight() > MOST_SAMPLES_A_SIDE) {
            throw new IllegalArgumentException("A " + view.parentWidth() + "x" + view.parentHeight()
                    + " image is too long for the GPU, where a row or a column holds at most " + MOST_SAMPLES_A_SIDE
                    + " samples. Split the image.");
        }
    }

    private static CudaProgram print(Schedule schedule, Alignment alignment) {
        if (schedule instanceof TileSchedule tiles) {
            return TileKernel.program(tiles, alignment);
        }
        return schedule instanceof RunSchedule runs
                ? RunKernel.program(runs, alignment)
                : pixelProgram((PixelSchedule) schedule);
    }

    private static CudaProgram pixelProgram(PixelSchedule schedule) {
        Glue glue = new Glue(schedule.task(), schedule.knownSizes());
        String store =
                "  fs::storePixel<Out, " + schedule.unrollsChannels() + ">(a.to, [&](int x, int y, int channel) {\n";
        glue.addKernel("pixels", BLOCK_COLUMNS * BLOCK_ROWS, store + glue.sampleFromMemory() + "  });\n");
        return glue.program(List.of("pixels"), true, (call, to, device, grids) -> {
            int columns = ceilDiv(call.output().width(), BLOCK_COLUMNS);
            grids.launch(0, columns, ceilDiv(call.output().height(), BLOCK_ROWS), BLOCK_COLUMNS, BLOCK_ROWS, 0);
        });
    }

    @Override
    public int steps() {
        return candidates.get(0).task().stages().size();
    }
}
