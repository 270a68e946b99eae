package filtersmith.internal.cuda.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The schedules that are made for one stage, and take point operations along. A line of those may lead into it, and those
 * that follow it may also read each other, the lead-in and stored images.
 */
final class LineSchedules {
    /** The operations that joining may add to the code for a single sample, which decides the time to compile. */
    static final int MOST_ADDED_OPERATIONS = 1600;

    private LineSchedules() {}

    /** Returns those that can do a task, given whether tiles can. */
    static List<Schedule> of(Task task, boolean fitsTiles) {
        boolean refuses = task.stages().size() > 1 && (task.leadsInByPatches() || !isPossible(task));
        return refuses ? List.of() : candidates(task, fitsTiles);
    }

    /** Returns those that can do a task whose lead-in {@link PatchLeadIn} has accepted. */
    static List<Schedule> ofLedIn(Task task) {
        return isPossible(task) ? candidates(task, false) : List.of();
    }

    private static List<Schedule> candidates(Task task, boolean fitsTiles) {
        if (!task.main().resamples().isEmpty()) {
            return ResampleSchedule.of(task);
        }
        List<Schedule> all = new ArrayList<>();
        Schedule strips = task.measures() ? StripSchedule.inRegisters(task) : null;
        RunShape runs = task.main().runs();
        if (strips != null) {
            all.add(strips);
        } else if (runs != null && !fitsTiles) {
            all.add(new RunSchedule(task, runs));
        }
        // Only a body that reads many cells itself can make up for reducing a large mask once for each sample.
        boolean onlyReduces = runs != null
                && task.main().traits().reads() <= task.main().inputs().size();
        if (!onlyReduces) {
            all.addAll(BlockSchedule.of(task));
            all.addAll(task.measures() ? List.of(StripSchedule.inMemory(task)) : PixelSchedule.of(task));
        }
        TableSchedule table = task.measures() || !task.isLine() ? null : TableSchedule.of(task);
        if (table != null) {
            all.add(table);
        }
        return all;
    }

    private static boolean isPossible(Task task) {
        StageKind main = task.main();
        // Around a sampler, the pixels of a lead-in are not those of the output.
        boolean needsLine = task.stages().stream().anyMatch(StageKind::measures)
                || (task.scheduled() > 0 && main.firstInput().sampler());
        boolean onlyLine = needsLine && !task.leadsInByPatches();
        boolean branches = onlyLine ? !task.isLine() : task.outputs().size() > 1;
        if (branches || task.stagesWindows()) {
            return false;
        }
        boolean canRead = IntStream.range(task.firstInputOf(1), task.inputCount())
                .mapToObj(task::input)
                .noneMatch(input -> input.format().halfSize() || input.fenced());
        boolean samplesAlpha = task.scheduled() < task.lastNumber()
                && main.hasAlpha()
                && main.firstInput().sampler();
        // Only a resampling reads its lead-in from even columns on.
        boolean splitsHalves = task.readsHalfSize() && task.scheduled() > 0 && !main.onlyResamples();
        // A thread that faults in a lead-in leaves others with junk, on which a loop might never end.
        boolean mayHang = task.scheduled() > 0
                && (main.runs() != null || !main.resamples().isEmpty())
                && task.stages().stream()
                        .skip(task.scheduled())
                        .anyMatch(stage -> stage.traits().hasOpenLoop());
        return canRead
                && !mayHang
                && !samplesAlpha
                && !splitsHalves
                && !repeatsWork(task)
                && task.addedSampleCost() <= MOST_ADDED_OPERATIONS;
    }

    /** In a run, every channel of the result would read the main stage's cells for all channels again. */
    private static boolean repeatsWork(Task task) {
        return task.main().runs() != null
                && task.main().traits().reads() > 0
                && task.stages().stream()
                        .skip(task.scheduled() + 1)
                        .anyMatch(stage -> stage.inputs().stream().anyMatch(stage::readsAllChannels)
                                && stage.output().channels() > 1);
    }
}
