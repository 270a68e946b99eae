package filtersmith.internal.cuda.schedule;

import filtersmith.Border;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.cuda.schedule.Task.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Graphs whose stages pass through shared memory; see levels.cuh.
 *
 * @param guarded whether a stage runs only within its own area, as one that may fault must
 * @param instructions those for one pixel, with the stalls of a kernel whose images are in the cache
 * @param bordersAlike pairs of stages that read one sheet, and so must have one border
 */
public record LevelSchedule(
        Task task,
        LevelGraph graph,
        LevelLayout layout,
        boolean guarded,
        double instructions,
        List<Siblings> bordersAlike)
        implements Schedule {
    /** Every GPU gives a block 48 KB, and a batch keeps its arguments there too. */
    private static final int MOST_SHARED_BYTES = 44 << 10;
    /** A kernel's argument has no room for more. */
    private static final int MOST_INPUTS = 21;

    /** Narrower tiles would write parts of the memory's sectors. */
    private static final int NARROWEST = 32;

    private static final int WIDEST = 256;
    private static final List<Integer> HEIGHTS = List.of(64, 48, 32, 24, 20, 16, 12, 8);

    /** An image of few tiles takes as long as one thread does. With more, 1920x1080 may lose to the steps. */
    private static final double MOST_THREAD_INSTRUCTIONS = 3600;

    /** A block loads, then computes and then stores, so that memory and arithmetic overlap only in part. */
    private static final double EXPOSED_MEMORY = 0.6;

    private static final double GUARDS = 1.3;

    /** Two stages, by their numbers. */
    public record Siblings(int one, int other) {}

    /** Returns none if the task cannot pass through shared memory. */
    static List<LevelSchedule> of(Task task) {
        LevelGraph graph = task.inputCount() > MOST_INPUTS ? null : LevelGraph.of(task);
        LevelShape shape = graph == null ? null : LevelShape.of(task, graph);
        if (graph == null || shape == null) {
            return List.of();
        }
        LevelCost cost = new LevelCost(task, graph, shape.run());
        LevelLayout best = null;
        double least = Double.POSITIVE_INFINITY;
        int width = NARROWEST;
        for (int height : HEIGHTS) {
            // Only tiles that are nearly as wide as they may be can be the cheapest.
            for (width = Math.max(NARROWEST, width - NARROWEST); width <= WIDEST; width += LevelShape.LONG_RUN) {
                LevelLayout layout = new LevelLayout(task, graph, shape, width, height);
                if (layout.bytes() > MOST_SHARED_BYTES) {
                    break;
                }
                double instructions = cost.of(layout);
                if (instructions * width * height > MOST_THREAD_INSTRUCTIONS * shape.threads()) {
                    break;
                } else if (instructions < least) {
                    best = layout;
                    least = instructions;
                }
            }
        }
        if (best == null) {
            return List.of();
        }
        List<Siblings> alike = bordersAlike(task, graph);
        return List.of(
                new LevelSchedule(task, graph, best, false, least, alike),
                new LevelSchedule(task, graph, best, true, least * GUARDS, alike));
    }

    private static List<Siblings> bordersAlike(Task task, LevelGraph graph) {
        List<Source> sources = new ArrayList<>(task.stored());
        IntStream.range(0, task.stages().size()).mapToObj(Source::stage).forEach(sources::add);
        List<Siblings> pairs = new ArrayList<>();
        for (Source source : sources) {
            List<Integer> windows = graph.windowsOnSheet(source);
            for (int input : windows) {
                if (task.stageOf(input) != task.stageOf(windows.get(0))) {
                    pairs.add(new Siblings(task.stageOf(windows.get(0)), task.stageOf(input)));
                }
            }
        }
        return pairs;
    }

    @Override
    public Cost cost() {
        double memory = Cost.ofMemory(task);
        return Cost.of(
                task.scheduling(0), Math.max(instructions, memory) + EXPOSED_MEMORY * Math.min(instructions, memory));
    }

    @Override
    public int weightBytes() {
        return graph.levels().stream()
                .flatMap(level -> level.splits().stream())
                .filter(split -> !split.kind().isFold())
                .mapToInt(split -> (split.most().width() + split.most().height() + 2)
                        * split.accumulator().bytes())
                .sum();
    }

    @Override
    public boolean suits(Pass pass) {
        for (Siblings pair : bordersAlike) {
            if (!borderOf(pass, pair.one).equals(borderOf(pass, pair.other))) {
                return false;
            }
        }
        return true;
    }

    private static Border borderOf(Pass pass, int stage) {
        return pass.steps().get(stage).node().binding().border();
    }

    @Override
    public boolean speculates(Call call) {
        return !guarded;
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return Alignment.NONE_ALIGNED;
    }

    /** Returns whether sums round by where the tiles start, which therefore must not depend on an output's address. */
    public boolean roundsByTile() {
        return graph.levels().stream()
                .flatMap(level -> level.splits().stream())
                .anyMatch(split -> split.regroups()
                        && !split.kind().isExtreme()
                        && !split.kind().isIntegerSum());
    }
}
