package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.backend.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A block for each patch of the output of a kernel that calls {@code resample}; see resamplers.cuh. */
public record ResampleSchedule(Task task, Form form) implements Schedule {
    public static final int WARPS = 8;

    /** A body that is no longer than this is repeated for several pixels, whose loads are then in flight together. */
    private static final int MOST_REPEATED_OPERATIONS = 100;

    /** The ways to a pixel's sums, in the order in which a call tries them. */
    public enum Form {
        GATHER,
        TWO_PASSES,
        LONG_PASSES
    }

    static List<Schedule> of(Task task) {
        boolean widens = task.main().resamples().stream().anyMatch(ResampleKind::antialiased);
        return Arrays.stream(Form.values())
                .filter(form -> form != Form.GATHER || (!widens && canGather(task)))
                .<Schedule>map(form -> new ResampleSchedule(task, form))
                .toList();
    }

    private static boolean canGather(Task task) {
        List<ResampleKind> kinds = task.main().resamples();
        return !task.leadsInByPatches()
                || kinds.stream()
                        .allMatch(kind -> PatchLeadIn.fits(task, kind.narrowTaps(), kind.narrowTaps(), kinds.size()));
    }

    /** The ratio of the sizes is left to the launch, so this takes it as 1, and keeps the forms in their order. */
    @Override
    public Cost cost() {
        int rank = List.of(Form.values()).indexOf(form);
        double instructions = Cost.ofMemory(task) + SampleCost.ofBodies(task, 0) + rank;
        return task.leadsInByPatches()
                ? Cost.of(
                        task,
                        instructions,
                        task.main().resamples().stream()
                                .mapToDouble(this::timeOfPatches)
                                .sum())
                : Cost.of(task, instructions);
    }

    /** Two passes compute every column under an output row, in each row that is a tap. */
    private double timeOfPatches(ResampleKind kind) {
        int taps = kind.narrowTaps();
        if (form == Form.GATHER) {
            return PatchLeadIn.time(task, taps, taps);
        }
        // The kind has the ratio rounded down, and a sum takes its rows in twos.
        double step = Math.sqrt(Math.scalb(1.0, task.main().shrinking()));
        double rows = kind.antialiased() ? Math.max(taps, kind.readsOfEachSample() * step + 2) : taps + taps % 2;
        return PatchLeadIn.time(task, PatchLeadIn.ITEM, 1) * rows * step / PatchLeadIn.ITEM;
    }

    @Override
    public boolean suits(Call call) {
        return switch (form) {
            case GATHER -> gatheringPays(jobsOf(call));
            case TWO_PASSES -> ResampleLayout.fits(this, jobsOf(call));
            case LONG_PASSES -> true;
        };
    }

    /** Two passes take every column under a row, whether it is a tap or not. */
    private boolean gatheringPays(List<Resampled> jobs) {
        for (int i = 0; i < jobs.size(); i++) {
            int taps = task.main().resamples().get(i).narrowTaps();
            if (taps > 2 && !task.leadsInByPatches() && jobs.get(i).across().step() < 1.5 * taps) {
                return false;
            }
        }
        return ResampleLayout.fits(this, jobs);
    }

    /** Returns each of the task's resamplings in a call. */
    List<Resampled> jobsOf(Call call) {
        List<Resampled> jobs = new ArrayList<>();
        for (ResampleKind kind : task.main().resamples()) {
            View source = Task.inputOf(call, inputOf(kind));
            jobs.add(Resampled.of(call.pass().steps().get(task.scheduled()), kind.source(), source, call.output()));
        }
        return jobs;
    }

    /** Returns the number in the task of the input that is resampled. */
    public int inputOf(ResampleKind kind) {
        return task.firstInputOf(task.scheduled()) + kind.source().input();
    }

    /** Returns how many pixels of a row a lane computes before it stores them. */
    public int pixels() {
        boolean isShort = task.scheduled() == 0
                && task.main().bodyCost() + task.addedSampleCost() <= MOST_REPEATED_OPERATIONS
                && task.main().resamples().stream().allMatch(kind -> kind.narrowTaps() <= 2);
        return form == Form.GATHER && isShort && !loadsBytes() ? 4 : 1;
    }

    /** The twelve loads of such a pixel keep a thread busy, so more threads gain more than more pixels do. */
    private boolean loadsBytes() {
        ResampleKind kind = task.main().resamples().get(0);
        return form == Form.GATHER
                && kind.narrowTaps() == 2
                && kind.input().format().pixelBytes() == 3;
    }

    /** Returns for how many blocks a multiprocessor has registers. Left to itself, the compiler loads a row at a time. */
    public int fewestBlocks() {
        boolean isLight = task.scheduled() == 0
                && task.main().bodyCost() + task.addedSampleCost() <= MOST_REPEATED_OPERATIONS
                && task.main().resamples().size() == 1
                && task.main().resamples().get(0).real() == Scalar.FLOAT;
        if (form == Form.LONG_PASSES || !isLight) {
            return form == Form.LONG_PASSES ? 2 : 3;
        }
        return loadsBytes() ? 8 : 5;
    }

    /** Returns the samples of a row that a lane takes together, as resampling.cuh has it. */
    int itemSamples(ResampleKind kind) {
        PixelFormat format = kind.input().format();
        return task.scheduled() > 0
                ? PatchLeadIn.ITEM * format.channels()
                : Math.min(8, 16 / format.type().bytes());
    }

    @Override
    public Alignment alignmentOf(Call call) {
        for (int i = 0; task.scheduled() == 0 && i < task.main().resamples().size(); i++) {
            ResampleKind kind = task.main().resamples().get(i);
            View view = Task.inputOf(call, inputOf(kind));
            int access = form != Form.GATHER
                    ? itemSamples(kind) * view.type().bytes()
                    : kind.input().format().isOneAccess() ? view.pixelBytes() : 1;
            if ((view.offset() | view.step()) % access != 0) {
                return Alignment.NONE_ALIGNED;
            }
        }
        return Alignment.ALL_ALIGNED;
    }
}
