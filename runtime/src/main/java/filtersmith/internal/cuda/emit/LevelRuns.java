package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.LevelGraph;
import filtersmith.internal.cuda.schedule.LevelGraph.Level;
import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import filtersmith.internal.cuda.schedule.LevelLayout;
import filtersmith.internal.cuda.schedule.LevelLayout.Expanse;
import filtersmith.internal.cuda.schedule.LevelLayout.Sheet;
import filtersmith.internal.cuda.schedule.LevelSchedule;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.Task.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Prints the second half of a level, in which each thread takes a run of pixels through the stages. */
final class LevelRuns {
    private final Task task;
    private final LevelGraph graph;
    private final LevelLayout layout;
    private final Glue glue;
    private final StringBuilder text;
    private final boolean guarded;
    private final int run;

    LevelRuns(LevelSchedule schedule, Task task, Glue glue, StringBuilder text) {
        this.task = task;
        this.glue = glue;
        this.text = text;
        graph = schedule.graph();
        layout = schedule.layout();
        guarded = schedule.guarded();
        run = layout.shape().run();
    }

    void print(int index, Level level) {
        Expanse extent = layout.extent(index);
        text.append("  "
                + template(
                        "forEachRun",
                        layout.shape().threads(),
                        extent.runs(),
                        extent.rows(),
                        run,
                        layout.shape().abreast())
                + "([&](int column, int row) {\n   int left = tileX - " + extent.left() + " + column, y = tileY - "
                + extent.up()
                + " + row;\n");
        for (Source source : level.held()) {
            int input = task.readersOf(source).get(0);
            text.append("   " + heldType(source) + " " + held(source) + ";\n   " + held(source) + ".read<In" + input
                    + ">(a.in" + input + ", left, y);\n");
        }
        printSurroundings(index, level);
        for (int stage : level.stages()) {
            printStage(index, level, stage);
        }
        for (int stage : level.kept()) {
            text.append("   " + LevelText.typeOf(layout.sheetOf(index, Source.stage(stage))) + "::write(column, row, "
                    + held(Source.stage(stage)) + ");\n");
        }
        if (extent.up() > 0 && !level.outputs().isEmpty()) {
            text.append("   if (y < tileY || y >= tileY + " + layout.height() + ") return;\n");
        }
        for (int output : level.outputs()) {
            text.append("   " + held(Source.stage(task.outputs().get(output))) + ".store<" + Glue.outType(output) + ">("
                    + Glue.target(output) + ", left, y, tileX, tileX + " + layout.width() + ");\n");
        }
        text.append("  });\n");
    }

    /** All that read one sheet share its cells. */
    private void printSurroundings(int index, Level level) {
        Map<Source, Reach> reaches = new LinkedHashMap<>();
        for (int stage : level.stages()) {
            for (int input : task.inputsOf(stage)) {
                if (graph.readsSheet(input) && (isSurrounded(input) || graph.readsHeld(input))) {
                    reaches.merge(
                            task.sourceOf(input),
                            isSurrounded(input) ? task.input(input).reach() : Reach.NONE,
                            Reach::union);
                }
            }
        }
        reaches.forEach((source, reach) ->
                printSurroundings("around_" + held(source), index, layout.sheetOf(index, source), reach));
    }

    private void printSurroundings(String name, int level, Sheet sheet, Reach reach) {
        Expanse extent = layout.extent(level);
        String type = template(
                "Surroundings",
                LevelText.typeOf(sheet),
                sheet.left() - extent.left(),
                reach.left(),
                reach.right(),
                reach.up(),
                reach.down());
        text.append("   " + type + " " + name + "(column, row + " + (sheet.up() - extent.up()) + ");\n");
    }

    private boolean isSurrounded(int input) {
        return graph.readsCells(input) && task.input(input).hasKnownOffsets();
    }

    private void printStage(int index, Level level, int stage) {
        Source own = Source.stage(stage);
        List<String> reductions = new ArrayList<>();
        for (int i = 0; i < task.stages().get(stage).reductions().size(); i++) {
            ReductionKind kind = task.stages().get(stage).reductions().get(i);
            int input = task.firstInputOf(stage) + kind.source().input();
            boolean shaped = !kind.input().full() && !kind.isPercentile() && !kind.separable() && isSurrounded(input);
            reductions.add(shaped ? printShape(stage, i, input) : "");
        }
        for (int i = 0; i < level.splits().size(); i++) {
            Split split = level.splits().get(i);
            if (split.stage() == stage) {
                reductions.set(split.index(), printSecondPass(index, split, layout.partials(index, i)));
            }
        }
        IntFunction<String> reduction =
                i -> reductions.get(i).isEmpty() ? glue.fromWindow(stage, i) : reductions.get(i);
        IntFunction<String> cells =
                input -> level.splits().stream().anyMatch(split -> split.input() == input && split.isFloatMean())
                        ? "fs::dividedCells(" + cells(index, input) + ")"
                        : cells(index, input);
        String sample = "[&] {\n" + glue.stage(stage, cells, reduction) + "   }()";
        Scalar type = task.formatOf(own).sample();
        int channels = graph.channelsOf(own);
        String rounded = task.readersOf(stage).isEmpty() ? template("staged", type) + "(" + sample + ")" : sample;
        String guard = guarded ? "!fs::holds(" + areaOf(stage) + ", x, y, 1, 1) ? 0 : " : "";
        text.append("   " + heldType(own) + " " + held(own) + ";\n   FS_EACH(sample, " + run * channels
                + ") {\n    int p = sample / "
                + channels + ", channel = sample % " + channels + ", x = left + p;\n    " + held(own)
                + ".of[p][channel] = " + guard + template("saturated", type) + "("
                + rounded + ");\n   }\n");
    }

    /** Returns the reduction's result for the sample at {@code p} and {@code channel}. */
    private String printShape(int stage, int index, int input) {
        ReducerText reducer = glue.reducer(stage, index);
        Scalar type = reducer.kind.runAccumulator(false);
        String name = "reduced" + stage + "_" + index;
        int channels = Math.min(
                task.input(input).format().channels(), task.stages().get(stage).computedChannels());
        text.append(
                "   " + CTypes.name(type) + " " + name + "[" + channels + "][" + run + "];\n   FS_EACH(c, " + channels
                        + ") fs::reduceShape(" + reducer.whole(type) + ", " + Glue.mask(input)
                        + ",\n        [&](int i, int j) { return around_"
                        + held(task.sourceOf(input)) + ".at(i, j, c); }, " + name + "[c]);\n");
        return resultOf(reducer, input, name, channels);
    }

    /** Returns the reduction's result for the sample at {@code p} and {@code channel}. */
    private String printSecondPass(int level, Split split, Sheet partials) {
        String name = "reduced" + split.stage() + "_" + split.index();
        String cells = "partials" + split.stage() + "_" + split.index();
        printSurroundings(
                cells,
                level,
                partials,
                new Reach(split.most().left(), split.most().right(), 0, 0));
        String read = "[&](int i) { return " + cells + ".at(i - " + split.most().left() + ", c); }";
        text.append("   " + CTypes.name(split.accumulator()) + " " + name + "[" + split.channels() + "][" + run
                + "];\n   FS_EACH(c, " + split.channels() + ") "
                + LevelText.reduceLine(glue, split, false, read, name + "[c]"));
        if (split.isFloatMean()) {
            String sums = name;
            name = "means" + split.stage() + "_" + split.index();
            text.append("   float " + name + "[" + split.channels() + "][" + run + "];\n   FS_EACH(channel, "
                    + split.channels()
                    + ") fs::takeMeans(" + sums + "[channel], " + Glue.mask(split.input())
                    + ".count(), [&](int p) {\n    int x = left + p;\n    return "
                    + glue.input(split.input(), input -> cells(level, input)) + ";\n   }, " + name + "[channel]);\n");
        }
        return resultOf(glue.reducer(split.stage(), split.index()), split.input(), name, split.channels());
    }

    private static String resultOf(ReducerText reducer, int input, String array, int channels) {
        return template("reduced", reducer.result()) + "(faults, In" + input + "::has(channel), " + array
                + "[channel < " + channels + " ? channel : 0][p])";
    }

    private String areaOf(int stage) {
        List<Integer> readers = task.readersOf(stage);
        return readers.isEmpty() ? Glue.target(task.outputs().indexOf(stage)) + ".image" : "a.in" + readers.get(0);
    }

    private String cells(int level, int input) {
        Source source = task.sourceOf(input);
        String registers = (graph.readsSheet(input) ? "around_" : "") + held(source);
        if (!task.input(input).hasNeighbours()) {
            return "fs::pointCells(channel, [&](int c) { return " + registers + ".at(p, c); })";
        }
        String far;
        if (graph.readsSheet(input)) {
            Sheet sheet = layout.sheetOf(level, source);
            Expanse extent = layout.extent(level);
            far = template("SheetCells", LevelText.typeOf(sheet), "In" + input, "Mask" + input) + "{" + Glue.mask(input)
                    + ", column + " + (sheet.left() - extent.left()) + " + p, row + " + (sheet.up() - extent.up())
                    + ", channel}";
        } else {
            far = template("EarlyCells", LevelText.early(source), "In" + input, "Mask" + input, "Arguments")
                    + "{a, a.in" + input + ", " + Glue.mask(input) + ", x, y, channel}";
        }
        String wrapper = isSurrounded(input) ? "fs::surroundedCells" : "fs::heldCells";
        boolean inRegisters = isSurrounded(input) || (!graph.readsCells(input) && graph.readsHeld(input));
        return inRegisters ? wrapper + "(" + far + ", " + registers + ", p)" : far;
    }

    private String heldType(Source source) {
        return template("Held", task.formatOf(source).sample(), run, graph.channelsOf(source));
    }

    private static String held(Source source) {
        return (source.stored() ? "stored" : "stage") + source.number();
    }
}
