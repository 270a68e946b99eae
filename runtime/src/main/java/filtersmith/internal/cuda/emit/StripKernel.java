package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.PatchShape;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.StripGrid;
import filtersmith.internal.cuda.schedule.StripSchedule;
import filtersmith.internal.cuda.schedule.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Prints and launches the strip schedule. */
final class StripKernel {
    private static final CStruct GRID = new CStruct("fs::StripGrid");
    private static final int LEFT = GRID.field("left", 4);
    private static final int TOP = GRID.field("top", 4);
    private static final int COLUMNS = GRID.field("columns", 4);
    private static final int ROWS = GRID.field("rows", 4);
    private static final int ROWS_OF_STRIP = GRID.field("rowsOfStrip", 4);

    /** With the border's code at each of more reads than this, a kernel is slow to compile. */
    private static final int MOST_READS_WITH_BORDER = 32;

    private final StripSchedule schedule;
    private final Task task;
    private final PatchShape shape;
    private final Glue glue;
    private final TallyKernels tally;

    private StripKernel(StripSchedule schedule) {
        this.schedule = schedule;
        task = schedule.task();
        shape = schedule.shape();
        glue = new Glue(task, schedule.knowsSizes());
        tally = new TallyKernels(task, schedule.tally(), true, glue.layout);
    }

    static CudaProgram program(StripSchedule schedule, Alignment alignment) {
        StripKernel kernel = new StripKernel(schedule);
        TallyKernels tally = kernel.tally;
        int at = kernel.glue.layout.add(GRID, "grid");
        String statements = schedule.isGraph()
                ? kernel.walk(alignment, kernel.stages()) + kernel.frameOfGraph()
                : kernel.walk(alignment, kernel.patch()) + kernel.frame();
        tally.addKernels(kernel.glue, "strips", 1, "", Glue.AWAIT + statements);
        List<String> templates =
                new ArrayList<>(List.of("tiles", "tile_reductions", "dots", "patches", "lockstep", "pixels"));
        templates.addAll(TallyKernels.TEMPLATES);
        templates.add("strips");
        return kernel.glue.program(templates, false, (call, to, device, grids) -> {
            StripGrid grid = schedule.gridFor(call, device.multiprocessors());
            to.putInt(at + LEFT, grid.left()).putInt(at + TOP, grid.top());
            to.putInt(at + COLUMNS, grid.columns()).putInt(at + ROWS, grid.rows());
            to.putInt(at + ROWS_OF_STRIP, grid.rowsOfStrip());
            tally.launch(call, to, device, grid.blocks(), 1, schedule.shape().threads(), tally.sharedBytes());
        });
    }

    private String walk(Alignment alignment, String patch) {
        String out = Glue.outType(task.outputs().size() - 1);
        return "  using Shape = "
                + template("TileShape", out, shape.pixels() * task.output().channels(), shape.rows(), alignment, false)
                + ";\n  fs::forEachPatch<Shape>(a.grid, [&](fs::PatchPlace<Shape> place) {\n" + patch + "  });\n";
    }

    private String stages() {
        TileStages stages = new TileStages(task, glue);
        StringBuilder text = new StringBuilder(stages.loads());
        for (int stage = 0; stage <= task.lastNumber(); stage++) {
            StageKind kind = task.stages().get(stage);
            text.append(stages.prepare(stage));
            if (kind.measures()) {
                String sample =
                        "    int i = pixel * " + kind.output().channels() + " + channel;\n" + stages.sample(stage);
                text.append(
                        tally.patch(stage, shape.pixels(), shape.rows(), shape.rows(), "place.left, place.y", sample));
            } else {
                text.append(stages.hold(stage));
            }
        }
        return text.toString();
    }

    private String frameOfGraph() {
        return inFrame(task.outputs().stream()
                .map(stage -> tally.patch(stage, 1, 1, 1, "left, top", glue.sampleAlone(stage)))
                .collect(Collectors.joining()));
    }

    private static String inFrame(String statements) {
        return "  fs::forEachInFrame<Shape>(a.grid, a.to.image, [&](int left, int top) {\n" + statements + "  });\n";
    }

    private String patch() {
        int stage = task.scheduled();
        int first = task.firstInputOf(stage);
        int channels = task.output().channels();
        StringBuilder text = new StringBuilder();
        for (int i = first; i < first + task.main().inputs().size(); i++) {
            if (schedule.holds(task.main().inputs().get(i - first))) {
                text.append("    " + template(stage > 0 ? "ComputedTile" : "Tile", "In" + i, "Mask" + i, "Shape")
                        + " tile" + i + "(a.in" + i + ", place);\n");
            }
        }
        List<ReductionKind> reductions = task.main().reductions();
        for (int i = 0; shape.held() && i < reductions.size(); i++) {
            int input = first + reductions.get(i).source().input();
            text.append("    auto reduced" + i + " = fs::reduceTile("
                    + glue.reducer(stage, i).inTile() + ", tile" + input + ", " + Glue.mask(input) + ");\n");
        }
        String sample = "row, pixel * " + channels + " + channel";
        String statements = shape.held()
                ? glue.sample(
                        input -> "tile" + input + ".cells(" + sample + ")",
                        i -> "reduced" + i + ".at<" + glue.reducer(stage, i).result() + ">(faults, " + sample + ")")
                : glue.sample(EdgeReads::inside, i -> glue.fromWindow(stage, i));
        int unrolledRows = shape.unrolled() ? shape.rows() : 0;
        return text + tally.patch(stage, shape.pixels(), shape.rows(), unrolledRows, "place.left, place.y", statements);
    }

    private String frame() {
        EdgeReads edges = new EdgeReads(task);
        if (!edges.exist() && shape.pixels() * shape.rows() == 1) {
            return "";
        }
        boolean byCall = task.main().traits().reads() > MOST_READS_WITH_BORDER;
        String statements = glue.sample(
                input -> shape.held() && edges.exist() ? glue.cellsInMemory(input) : edges.atEdge(input, byCall),
                i -> glue.fromWindow(task.scheduled(), i));
        return inFrame(tally.patch(task.scheduled(), 1, 1, shape.unrolled() ? 1 : 0, "left, top", statements));
    }
}
