package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.LevelGraph;
import filtersmith.internal.cuda.schedule.LevelGraph.Level;
import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import filtersmith.internal.cuda.schedule.LevelLayout;
import filtersmith.internal.cuda.schedule.LevelLayout.Columns;
import filtersmith.internal.cuda.schedule.LevelLayout.Sheet;
import filtersmith.internal.cuda.schedule.LevelSchedule;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.Task.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Prints the first half of a level, in which threads go down columns, and the early images that they read. */
final class LevelColumns {
    private final Task task;
    private final LevelGraph graph;
    private final LevelLayout layout;
    private final Glue glue;
    private final StringBuilder text;

    LevelColumns(LevelSchedule schedule, Task task, Glue glue, StringBuilder text) {
        this.task = task;
        this.glue = glue;
        this.text = text;
        graph = schedule.graph();
        layout = schedule.layout();
    }

    /** Prints a class for each early image that is under a window. */
    void printEarlyImages() {
        Set<Source> needed = new LinkedHashSet<>();
        for (int input = task.inputCount() - 1; input >= 0; input--) {
            if (graph.isEarly(task.sourceOf(input))
                    && (task.input(input).hasNeighbours() || needed.contains(Source.stage(task.stageOf(input))))) {
                needed.add(task.sourceOf(input));
            }
        }
        for (Source source : task.stored()) {
            int input = task.readersOf(source).get(0);
            if (needed.contains(source)) {
                printEarly(
                        source, "    return fs::readBelow<In" + input + ">(a.in" + input + ", x, top, dy, channel);\n");
            }
        }
        for (int stage = 0; stage < task.stages().size(); stage++) {
            int number = stage;
            if (needed.contains(Source.stage(stage))) {
                String statements = glue.stage(
                        stage,
                        input -> "fs::pointCells(channel, [&](int c) { return " + LevelText.early(task.sourceOf(input))
                                + "::at(a, x, top, dy, c); })",
                        index -> glue.fromWindow(number, index));
                printEarly(
                        Source.stage(stage),
                        "    fs::Faults faults{a.to.faults};\n    int y = top + dy;\n    return "
                                + template(
                                        "saturated",
                                        task.stages().get(stage).output().sample()) + "([&] {\n" + statements
                                + "    }());\n");
            }
        }
    }

    private void printEarly(Source source, String statements) {
        text.append("  struct " + LevelText.early(source) + " { static FS_DEVICE "
                + template("Wide", task.formatOf(source).sample())
                + " at(const Arguments& a, int x, int top, int dy, int channel) {\n" + statements + "  } };\n");
    }

    void printFill(int level, Columns columns, Source source) {
        int input = graph.windowsOnSheet(source).get(0);
        String read = readColumn("samples", input, columns.rows(), 0);
        String write = "    FS_EACH(j, " + columns.rows() + ") *" + LevelText.typeOf(layout.sheetOf(level, source))
                + "::cell(column, row + j, channel) = samples.of[j];\n";
        printColumns(columns, graph.channelsOf(source), List.of(input), Reach.NONE, read + write, "");
    }

    /** The first passes with one number of channels share a loop, and those on early images their loads. */
    void printPasses(int index, Level level, int channels) {
        Columns columns = layout.extent(index).passes();
        List<Integer> inputs = new ArrayList<>();
        Reach reach = Reach.NONE;
        StringBuilder onEarly = new StringBuilder();
        StringBuilder onSheets = new StringBuilder();
        for (int i = 0; i < level.splits().size(); i++) {
            Split split = level.splits().get(i);
            Source source = task.sourceOf(split.input());
            int up = split.most().up();
            int cells = columns.rows() + split.most().height() - 1;
            if (split.channels() != channels) {
                continue;
            }
            if (graph.isEarly(source)) {
                inputs.add(split.input());
                reach = reach.union(split.most());
                onEarly.append("   {\n" + readColumn("samples", split.input(), cells, -up)
                        + firstPass(split, "samples.of[j]", columns.rows(), layout.partials(index, i)) + "   }\n");
            } else {
                Sheet sheet = layout.sheetOf(index, source);
                String read = template("Wide", sheet.cell()) + "(*" + LevelText.typeOf(sheet) + "::cell(column + "
                        + (sheet.left() - columns.left()) + ", row + " + (sheet.up() - columns.up() - up)
                        + " + j, channel))";
                onSheets.append(
                        "   {\n" + firstPass(split, read, columns.rows(), layout.partials(index, i)) + "   }\n");
            }
        }
        printColumns(columns, channels, inputs, reach, onEarly.toString(), onSheets.toString());
    }

    private String firstPass(Split split, String read, int rows, Sheet partials) {
        return "    " + CTypes.name(split.accumulator()) + " results[" + rows + "];\n    "
                + LevelText.reduceLine(glue, split, true, "[&](int j) { return " + read + "; }", "results")
                + "    FS_EACH(j, " + rows + ") *"
                + LevelText.typeOf(partials) + "::cell(column, row + j, channel) = results[j];\n";
    }

    private String readColumn(String name, int input, int cells, int dy) {
        return "    " + template("EarlyColumn", LevelText.early(task.sourceOf(input)), "In" + input, cells) + " " + name
                + ";\n    " + name + ".read<INSIDE>(a, a.in" + input + ", x, y, " + dy + ", channel);\n";
    }

    /** The statements on early images are there twice: for columns that lie inside them all, and for the others. */
    private void printColumns(
            Columns columns, int channels, List<Integer> inputs, Reach reach, String onEarly, String onSheets) {
        text.append("  "
                + template(
                        "forEachColumn",
                        layout.shape().threads(),
                        columns.columns(),
                        columns.segments(),
                        columns.rows(),
                        channels)
                + "([&](int column, int row, int channel) {\n");
        if (!onEarly.isEmpty()) {
            StringBuilder pictures = new StringBuilder();
            Set<Source> stored = new LinkedHashSet<>();
            for (int input : inputs) {
                pictures.append(", a.in" + input);
                stored.addAll(graph.storedUnder(task.sourceOf(input)));
            }
            StringBuilder inside = new StringBuilder("common != fs::NOWHERE");
            stored.forEach(source -> inside.append(
                    " && fs::hasShortStep(a.in" + task.readersOf(source).get(0) + ")"));
            text.append("   int x = tileX - " + columns.left() + " + column, y = tileY - " + columns.up() + " + row;\n"
                    + "   int common = fs::commonColumn(x, y - " + reach.up() + ", "
                    + (columns.rows() + reach.height() - 1) + pictures
                    + ");\n   if (" + inside + ") {\n   constexpr bool INSIDE = true;\n   x = common;\n" + onEarly
                    + "   } else {\n   constexpr bool INSIDE = false;\n" + onEarly + "   }\n");
        }
        text.append(onSheets).append("  });\n");
    }
}
