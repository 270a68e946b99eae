package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.Task;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Prints the parts of a stage that are the same in tiles that stay and in tiles that walk. Each image that is read lies
 * in registers once, under the name {@link #held}, and each input is a window on that.
 *
 * @param inTemplate whether the tile's shape is a parameter of a C++ template
 */
record TileStages(Task task, Glue glue, boolean inTemplate) {
    TileStages(Task task, Glue glue) {
        this(task, glue, false);
    }

    static String held(Task.Source source) {
        return (source.stored() ? "stored" : "held") + source.number();
    }

    /** Returns the type of an image's pixels. */
    String format(Task.Source source) {
        return "In" + task.readersOf(source).get(0);
    }

    /** Returns the picture through which a stored image is loaded. */
    String picture(Task.Source source) {
        return "a.in" + task.readersOf(source).get(0);
    }

    /** Declares the stored images of a tile that stays. They come first, since the compiler would not move a load past a store. */
    String loads() {
        StringBuilder text = new StringBuilder();
        for (Task.Source source : task.stored()) {
            Reach reach = task.reachOf(source);
            String mask = template("FixedMask", -reach.left(), -reach.up(), reach.width(), reach.height(), true);
            text.append("  " + template("Tile", format(source), mask, "Shape") + " " + held(source) + "("
                    + picture(source) + ", place);\n");
        }
        return text.toString();
    }

    /** Declares all that a stage's samples need in such a tile. */
    String prepare(int stage) {
        return declareShape(stage, task.reachAfter(stage)) + windows(stage) + reductions(stage);
    }

    /** Declares its results there, for later stages. */
    String hold(int stage) {
        Task.Source own = Task.Source.stage(stage);
        return "  auto " + held(own) + " = " + template("stageTile", format(own), "Shape" + stage) + "("
                + samples(stage) + ");\n";
    }

    /** Declares the type {@code Shape0} or its kin, for a stage that computes this much more than the tile. */
    String declareShape(int stage, Reach more) {
        int output = task.outputs().indexOf(stage);
        String type =
                output >= 0 ? Glue.outType(output) : Glue.output(task.stages().get(stage), List.of());
        boolean isTile = task.outputs().size() == 1 && stage == task.lastNumber();
        return "  using Shape" + stage + " = " + (isTile ? "Shape" : shape(type, more)) + ";\n";
    }

    static String shape(String output, Reach more) {
        return template("StageShape", "Shape", output, more.left(), more.right(), more.up(), more.down());
    }

    /** Declares a stage's windows. */
    String windows(int stage) {
        return task.inputsOf(stage).stream()
                .map(i -> "  auto tile" + i + " = " + template("windowOn", "Mask" + i, "Shape" + stage) + "("
                        + held(task.sourceOf(i)) + ");\n")
                .collect(Collectors.joining());
    }

    /** Declares the results of a stage's reductions. */
    String reductions(int stage) {
        StringBuilder text = new StringBuilder();
        List<ReductionKind> reductions = task.stages().get(stage).reductions();
        for (int i = 0; i < reductions.size(); i++) {
            int input = task.firstInputOf(stage) + reductions.get(i).source().input();
            text.append("  auto " + reduced(stage, i) + " = fs::reduceTile("
                    + glue.reducer(stage, i).inTile() + ", tile" + input + ", " + Glue.mask(input) + ");\n");
        }
        return text.toString();
    }

    private static String reduced(int stage, int index) {
        return "reduced" + stage + "_" + index;
    }

    /** Returns a function that computes the i-th sample of a row. */
    String samples(int stage) {
        String shape = "Shape" + stage;
        return "[&](int row, int i) {\n    int x = " + shape + "::x(place, i), y = place.y + row - " + shape
                + "::UP, channel = " + shape + "::channel(place, i);\n"
                + sample(stage) + "  }";
    }

    /** Returns the statements of that function, once it has declared the sample's place. */
    String sample(int stage) {
        return glue.stage(
                stage,
                TileStages::cells,
                i -> reduced(stage, i) + (inTemplate ? ".template at<" : ".at<")
                        + glue.reducer(stage, i).result() + ">(faults, row, i)");
    }

    private static String cells(int input) {
        return "tile" + input + ".cells(row, i)";
    }

    /** Returns the statement that stores a stage which no other reads, given its {@link #samples}. */
    String store(int stage, String samples) {
        // An alpha that changes comes from the stage's tile, which spares loading pixels of another size again.
        String alpha = List.of().equals(task.earlierAlphas(stage))
                ? ""
                : ", [&](int row, int i) { return " + glue.alpha(stage, cells(task.firstInputOf(stage))) + "; }";
        return "  " + template("storeTile", "Shape" + stage) + "(" + target(stage) + ", place, " + samples + alpha
                + ");\n";
    }

    /** Returns the statement that stores the part of a held stage which has this shape, if the stage is an output. */
    String storeHeld(int stage, Reach shift) {
        int output = task.outputs().indexOf(stage);
        return output < 0
                ? ""
                : "  " + template("storeHeld", shape(Glue.outType(output), shift)) + "(" + target(stage) + ", place, "
                        + held(Task.Source.stage(stage)) + ");\n";
    }

    private String target(int stage) {
        return Glue.target(task.outputs().indexOf(stage));
    }
}
