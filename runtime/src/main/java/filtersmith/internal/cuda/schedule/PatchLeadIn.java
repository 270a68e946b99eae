package filtersmith.internal.cuda.schedule;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A graph of points and small windows ahead of a sampler, which is computed only where that reads it; see patches.cuh.
 * That pays where the output is much smaller than the picture. Where it is not, a {@link ShrinkSchedule} may.
 */
final class PatchLeadIn {
    /** The pixels of a row that two passes take together, as resampling.cuh has it. */
    static final int ITEM = 4;

    /** The operations that a patch may unroll to. Two passes repeat theirs four times. */
    private static final int MOST_OPERATIONS = 2400;

    private static final int MOST_WORDS = 100;
    private static final int MOST_READS = 16;

    /** Finding a patch, and telling whether it needs a border. */
    private static final int PATCH = 30;

    /** A word is shifted into place, and the loads of a warp are spread over several cache lines. */
    private static final int LOADED_WORD = 8;

    /** Such kernels have few threads, and wait for each patch. */
    private static final double WAITING = 2;

    /** The samples of a patch at an edge are calls, one after another, and the kernel ends that much later. */
    private static final int EDGE_SAMPLE = 5;

    private PatchLeadIn() {}

    /** Returns the schedules of a task's first sampler, if the stages before it can be such a lead-in. */
    static List<Schedule> schedules(Task task) {
        int sampler =
                (int) task.stages().stream().takeWhile(TileShape::fitsRegisters).count();
        if (sampler == 0 || sampler > task.lastNumber() || task.outputs().size() > 1) {
            return List.of();
        }
        Task led = task.scheduling(sampler);
        StageKind main = led.main();
        boolean isLine = IntStream.rangeClosed(sampler, task.lastNumber())
                .allMatch(stage -> task.inputsOf(stage).size() == 1
                        && task.sourceOf(task.firstInputOf(stage)).equals(Task.Source.stage(stage - 1)));
        boolean readsFew = main.resamples().isEmpty() ? main.traits().reads() <= MOST_READS : main.onlyResamples();
        if (!isLine || !main.firstInput().sampler() || !readsFew || !led.leadsInByPatches()) {
            return List.of();
        }
        Task lead = led.leadInAlone();
        if (!TileShape.fitsRegisters(lead) || lead.readsHalfSize() || TileCost.loops(lead)) {
            return List.of();
        }
        List<Schedule> possible = LineSchedules.ofLedIn(led);
        int repeats = main.resamples().isEmpty() ? Math.max(1, main.traits().reads()) * main.computedChannels() : 1;
        boolean fits = lead.costAlone(lead.lastNumber()) <= LineSchedules.MOST_ADDED_OPERATIONS
                && (main.resamples().isEmpty() ? fits(led, 1, 1, repeats) : fits(led, ITEM, 1, ITEM));
        List<Schedule> patches = fits ? possible : List.of();
        // Not both: where a shrink does not suit a pass, the steps are faster than patches that it has beaten.
        List<Schedule> shrinks = possible.isEmpty() ? List.of() : ShrinkSchedule.of(led);
        return leastTime(shrinks) < leastTime(patches) ? shrinks : patches;
    }

    private static double leastTime(List<Schedule> schedules) {
        return schedules.stream()
                .mapToDouble(schedule -> schedule.cost().microseconds())
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Returns whether a kernel can have the code for a patch of this size so many times. */
    static boolean fits(Task task, int columns, int rows, int repeats) {
        Task lead = task.leadInAlone();
        TileShape tile = tileOf(lead, columns, rows);
        return TileCost.operations(lead, tile) * repeats <= MOST_OPERATIONS && tile.loadedWords(lead) <= MOST_WORDS;
    }

    /** Returns what a patch of this size for each pixel of the output takes, in instructions for one of the picture. */
    static double time(Task task, int columns, int rows) {
        Task lead = task.leadInAlone();
        TileShape tile = tileOf(lead, columns, rows);
        double patch = TileCost.instructions(lead, tile) + LOADED_WORD * (double) tile.loadedWords(lead) + PATCH;
        int shrinking = task.main().shrinking();
        Reach reach = lead.stored().stream().map(lead::reachOf).reduce(Reach.NONE, Reach::union);
        int span = Math.max(reach.width(), reach.height()) + columns - 1;
        boolean meetsEdges = !reach.equals(Reach.NONE) && Math.sqrt(Math.scalb(1.0, shrinking)) < span - 0.5;
        return Math.scalb(WAITING * patch, -shrinking) + (meetsEdges ? EDGE_SAMPLE * tile.samples() * rows : 0);
    }

    private static TileShape tileOf(Task lead, int columns, int rows) {
        return new TileShape(columns * lead.output().channels(), rows, false);
    }
}
