package filtersmith.internal.cuda.emit;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.BlockSchedule;
import filtersmith.internal.cuda.schedule.LevelSchedule;
import filtersmith.internal.cuda.schedule.PixelSchedule;
import filtersmith.internal.cuda.schedule.ResampleSchedule;
import filtersmith.internal.cuda.schedule.RunSchedule;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.ShrinkSchedule;
import filtersmith.internal.cuda.schedule.StripSchedule;
import filtersmith.internal.cuda.schedule.TableSchedule;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.cuda.schedule.WalkSchedule;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;

/** Filters in one kernel, with a program for each schedule and alignment that has been met. */
public final class CudaGroup implements Group {
    /** Kernels count rows, and the samples of a row, in ints, with room for a mask and a block beyond the end. */
    private static final long MOST_SAMPLES_A_SIDE = Integer.MAX_VALUE - (1 << 24);

    private static final int ALIGNMENTS = Alignment.values().length;

    private final Task task;
    private final List<Schedule> candidates;
    private final AtomicReferenceArray<CudaProgram> programs;

    /** The same filters, for results that go into tensors. */
    private final Map<Encoding, CudaGroup> encoded = new ConcurrentHashMap<>(0);

    public CudaGroup(Task task) {
        this.task = task;
        candidates = Schedule.candidates(task);
        programs = new AtomicReferenceArray<>(candidates.size() * ALIGNMENTS);
    }

    /** Returns the schedules that can do it, cheapest first. */
    public List<Schedule> candidates() {
        return candidates;
    }

    @Override
    public boolean suits(Pass pass) {
        return Task.canPlace(pass) && candidates.stream().anyMatch(schedule -> schedule.suits(pass));
    }

    /** Returns the size of a task's argument, before its schedule adds to it. It may be more than a kernel can take. */
    public static int argumentBytes(Task task) {
        return new KernelArguments(task, true).layout.size();
    }

    /** Returns the program that a call gets if the compiler leaves no check in it. */
    public static CudaProgram programFor(Call call) {
        return programFor(call, source -> false);
    }

    /** Returns the program of the cheapest schedule that suits a call, for images that lie in memory as its do. */
    public static CudaProgram programFor(Call call, Predicate<KernelSource> canFault) {
        for (int i = 0; i <= call.inputs().size(); i++) {
            checkSize(i == 0 ? call.output() : call.inputs().get(i - 1));
        }
        CudaGroup group =
                ((CudaGroup) call.pass().group()).storing(call.output().encoding());
        boolean faults = false;
        for (int choice = 0; ; choice++) {
            Schedule schedule = group.candidates.get(choice);
            if (schedule.suits(call.pass()) && schedule.suits(call) && !(faults && schedule.speculates(call))) {
                CudaProgram program = group.program(choice, schedule.alignmentOf(call));
                if (!schedule.speculates(call) || !canFault.test(program.source())) {
                    return program;
                }
                faults = true;
            }
        }
    }

    private CudaGroup storing(Encoding encoding) {
        return encoding == Encoding.PIXELS
                ? this
                : encoded.computeIfAbsent(encoding, unused -> new CudaGroup(task.with(encoding)));
    }

    @SuppressWarnings("EnumOrdinal") // an index into an array, because every launch looks it up
    private CudaProgram program(int choice, Alignment alignment) {
        int slot = choice * ALIGNMENTS + alignment.ordinal();
        if (programs.get(slot) == null) {
            programs.compareAndSet(slot, null, print(candidates.get(choice), alignment));
        }
        return programs.get(slot);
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
        } else if (schedule instanceof WalkSchedule walks) {
            return WalkKernel.program(walks, alignment);
        } else if (schedule instanceof RunSchedule runs) {
            return RunKernel.program(runs, alignment);
        } else if (schedule instanceof LevelSchedule levels) {
            return LevelKernel.program(levels);
        } else if (schedule instanceof BlockSchedule blocks) {
            return BlockKernel.program(blocks);
        } else if (schedule instanceof ResampleSchedule resample) {
            return ResampleKernel.program(resample, alignment);
        } else if (schedule instanceof ShrinkSchedule shrink) {
            return ShrinkKernel.program(shrink, alignment);
        } else if (schedule instanceof StripSchedule strips) {
            return StripKernel.program(strips, alignment);
        } else if (schedule instanceof TableSchedule table) {
            return TableKernel.program(table, alignment);
        }
        return PixelKernel.program((PixelSchedule) schedule, alignment);
    }
}
