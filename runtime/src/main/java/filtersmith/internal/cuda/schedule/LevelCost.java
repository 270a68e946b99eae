package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.cuda.schedule.LevelGraph.Level;
import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import filtersmith.internal.cuda.schedule.LevelLayout.Columns;
import filtersmith.internal.cuda.schedule.LevelLayout.Expanse;
import filtersmith.internal.cuda.schedule.Task.Source;
import filtersmith.spi.Reduction.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Estimates the level schedule's instructions. What does not depend on the tile's size is worked out once. */
final class LevelCost {
    private static final int WARP = 32;

    // Instructions, with the time for which an access keeps others waiting.
    private static final double LOAD = 3.5;
    private static final double SHARED = 2;
    /** One word of a wide access to shared memory. */
    private static final double WORD = 1.25;
    /** A lone cell that each run of a warp reads, from few banks. */
    private static final double SCATTERED = 12;

    private static final double HELD = 5;
    private static final double STORED = 4;
    private static final double MEAN = 6;
    private static final double COLUMN = 40;
    private static final double RUN = 40;
    /** For each thread of a block. */
    private static final double LEVEL = 30;

    private final Task task;
    private final LevelGraph graph;
    private final int run;
    private final List<LevelWork> work = new ArrayList<>();

    /** A loop over columns, whose threads each pay once and then for each row. */
    private record ColumnLoop(boolean fills, int channels, double once, double eachRow) {}

    private record LevelWork(List<ColumnLoop> loops, double eachRun) {}

    LevelCost(Task task, LevelGraph graph, int run) {
        this.task = task;
        this.graph = graph;
        this.run = run;
        for (Level level : graph.levels()) {
            List<ColumnLoop> loops = new ArrayList<>();
            for (int channels :
                    new TreeSet<>(level.splits().stream().map(Split::channels).toList())) {
                loops.add(passes(level, channels));
            }
            for (Source source : level.filled()) {
                double row = LOAD * graph.storedUnder(source).size() + graph.earlyOperations(source) + SHARED;
                loops.add(new ColumnLoop(true, graph.channelsOf(source), COLUMN, row));
            }
            work.add(new LevelWork(loops, eachRun(level)));
        }
    }

    private ColumnLoop passes(Level level, int channels) {
        double once = COLUMN;
        double eachRow = 0;
        Map<Source, Integer> loaded = new HashMap<>();
        for (Split split : level.splits()) {
            if (split.channels() != channels) {
                continue;
            }
            Source source = task.sourceOf(split.input());
            int height = split.most().height();
            boolean converts =
                    split.kind().input().format().sample() != split.accumulator() && split.accumulator() != Scalar.INT;
            double cell = (graph.isEarly(source) ? graph.earlyOperations(source) : SHARED) + (converts ? 1 : 0);
            if (graph.isEarly(source)) {
                graph.storedUnder(source).forEach(stored -> loaded.merge(stored, height, Math::max));
            }
            once += cell * (height - 1) + lineOnce(split, height);
            eachRow += cell + lineEach(split, height, split.least().height()) + SHARED * words(split);
        }
        for (int height : loaded.values()) {
            once += LOAD * (height - 1);
            eachRow += LOAD;
        }
        return new ColumnLoop(false, channels, once, eachRow);
    }

    private static double lineOnce(Split split, int longest) {
        return split.regroups() ? longest * slowness(split) : 0;
    }

    private static double lineEach(Split split, int longest, int shortest) {
        return (split.regroups() ? 2 + longest - shortest : longest) * slowness(split);
    }

    /** Only floats are added and multiplied at the full rate. */
    private static double slowness(Split split) {
        boolean quick = split.accumulator() == Scalar.FLOAT && !split.kind().isExtreme();
        return (quick ? 1 : split.accumulator() == Scalar.INT ? 1.5 : 2.5)
                * (split.kind().skipsZeros().contains(true) ? 2 : 1);
    }

    private static int words(Split split) {
        return split.accumulator().bytes() / Integer.BYTES;
    }

    private double eachRun(Level level) {
        double cost = RUN;
        for (Split split : level.splits()) {
            int width = split.most().width();
            cost += split.channels()
                    * (WORD * words(split) * (run + width + 2)
                            + lineOnce(split, width)
                            + run * lineEach(split, width, split.least().width()));
        }
        Map<Source, Double> reads = new HashMap<>();
        for (int number : level.stages()) {
            cost += (double) run * operations(task, number, run);
            for (int input : task.inputsOf(number)) {
                if (graph.readsSheet(input)) {
                    reads.merge(task.sourceOf(input), sheetReads(input), Math::max);
                }
            }
        }
        for (Map.Entry<Source, Double> read : reads.entrySet()) {
            cost += read.getValue() * graph.channelsOf(read.getKey());
        }
        for (Source source : level.held()) {
            cost += HELD * run * graph.channelsOf(source);
        }
        for (int stage : level.kept()) {
            cost += SHARED * run * graph.channelsOf(Source.stage(stage));
        }
        for (int output : level.outputs()) {
            cost += RUN
                    + STORED
                            * run
                            * task.stages()
                                    .get(task.outputs().get(output))
                                    .output()
                                    .channels();
        }
        return cost;
    }

    /** Returns the operations for one pixel of a stage, apart from its split reductions. */
    static double operations(Task task, int number, int run) {
        StageKind stage = task.stages().get(number);
        double cost = stage.bodyCost() + (stage.output().type().isInteger() ? 3 : 0);
        for (ReductionKind reduction : stage.reductions()) {
            cost += reduction.source().operation() == Operation.MEAN ? MEAN : 0;
            if (!LevelGraph.splits(reduction)) {
                // A tile's count is for two samples a register.
                boolean paired = reduction.accumulator() != reduction.tileAccumulator();
                cost += reduction.plainCost(run * reduction.input().format().channels()) * (paired ? 2 : 1);
            }
        }
        return cost * stage.calls() * (stage.output().sample() == Scalar.DOUBLE ? 2 : 1);
    }

    private double sheetReads(int input) {
        InputKind kind = task.input(input);
        int number = task.stageOf(input);
        StageKind stage = task.stages().get(number);
        int reads = stage.traits().reads();
        boolean reduces = !stage.reductions().stream().allMatch(LevelGraph::splits);
        Reach reach = kind.bound();
        double word = WORD * Math.max(1, kind.format().sample().bytes() / Integer.BYTES);
        if (!graph.readsCells(input)) {
            return graph.readsHeld(input) ? word * (run + 4) : 0;
        } else if (!kind.hasKnownOffsets()) {
            return SCATTERED * run * (reduces ? reach.cells() : Math.min(reads, reach.cells()));
        }
        return word * (run + reach.width() + 1) * reach.height();
    }

    /** Returns the instructions for each pixel of a tile. */
    double of(LevelLayout layout) {
        int threads = layout.shape().threads();
        double cost = 0;
        for (int i = 0; i < work.size(); i++) {
            Expanse extent = layout.extent(i);
            for (ColumnLoop loop : work.get(i).loops) {
                Columns columns = loop.fills ? extent.fills() : extent.passes();
                cost += lanes(threads, columns.columns() * loop.channels * columns.segments())
                        * (loop.once + loop.eachRow * columns.rows());
            }
            cost += lanes(threads, extent.runs() * extent.rows()) * work.get(i).eachRun + LEVEL * threads;
        }
        return cost / (layout.width() * layout.height());
    }

    /** A warp that has nothing left waits for the others, and other blocks make up for about half of that. */
    private static double lanes(int threads, int items) {
        return (ceilDiv(items, WARP) * WARP + ceilDiv(items, threads) * threads) / 2.0;
    }
}
