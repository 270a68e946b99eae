package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.TileGrid;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.cuda.schedule.TileShape;
import filtersmith.internal.graph.Area;
import java.util.ArrayList;
import java.util.List;

/** Prints and launches the tile schedule. */
final class TileKernel {
    private static final CStruct GRID = new CStruct("fs::TileGrid");
    private static final int FIRST_SAMPLE = GRID.field("firstSample", 4);
    private static final int FIRST_ROW = GRID.field("firstRow", 4);
    private static final int TILE_COLUMNS = GRID.field("tileColumns", 4);
    private static final int TILE_ROWS = GRID.field("tileRows", 4);
    private static final int FRAME_LEFT = GRID.field("frameLeft", 4);
    private static final int FRAME_TOP = GRID.field("frameTop", 4);
    private static final int FRAME_RIGHT = GRID.field("frameRight", 4);
    private static final int FRAME_BOTTOM = GRID.field("frameBottom", 4);
    private static final int FRAME_BLOCK_ROWS = GRID.field("frameBlockRows", 4);
    private static final int IDLE_COLUMNS = GRID.field("idleColumns", 4);

    private TileKernel() {}

    static CudaProgram program(TileSchedule schedule, Alignment alignment) {
        Glue glue = new Glue(schedule.task(), true);
        CudaProgram.Launches launches =
                add(glue, schedule, alignment, glue.sampleFromMemory(), stages(schedule.task(), glue));
        return glue.program(List.of("tiles", "tile_reductions", "dots"), true, launches);
    }

    /** Adds a kernel, given the statements that return a sample of the frame, and those that store a tile. */
    static CudaProgram.Launches add(
            Glue glue, TileSchedule schedule, Alignment alignment, String inFrame, String tile) {
        int at = glue.layout.add(GRID, "grid");
        TileShape shape = schedule.shape();
        int entry = glue.addKernel(
                "tiles",
                TileSchedule.THREADS,
                "  if (fs::blockRow() < a.grid.frameBlockRows) return fs::storeFrame<Out>(a.to, a.grid,"
                        + " [&](int x, int y, int channel) {\n" + inFrame + "  });\n  using Shape = "
                        + template(
                                "TileShape",
                                "Out",
                                shape.samples(),
                                shape.rows(),
                                alignment,
                                schedule.reachesSides(alignment))
                        + ";\n  fs::TilePlace<Shape> place(a.grid);\n  if (!place.exists) return;\n"
                        + tile);
        return (call, to, device, grids) -> {
            TileGrid grid = schedule.gridFor(call);
            Area inner = grid.inner();
            to.putInt(at + FIRST_SAMPLE, grid.firstSample()).putInt(at + FIRST_ROW, grid.firstRow());
            to.putInt(at + TILE_COLUMNS, grid.tileColumns()).putInt(at + TILE_ROWS, grid.tileRows());
            to.putInt(at + FRAME_LEFT, inner.x()).putInt(at + FRAME_RIGHT, (int) inner.right());
            to.putInt(at + FRAME_TOP, inner.y()).putInt(at + FRAME_BOTTOM, (int) inner.bottom());
            to.putInt(at + FRAME_BLOCK_ROWS, grid.frameBlockRows()).putInt(at + IDLE_COLUMNS, grid.idleColumns());
            int blockRows = TileSchedule.THREADS / grid.blockColumns();
            grids.launch(entry, grid.gridColumns(), grid.gridRows(), grid.blockColumns(), blockRows, 0);
        };
    }

    private static String stages(Task task, Glue glue) {
        StringBuilder text = new StringBuilder();
        String earlier = "";
        for (int stage = 0; stage <= task.lastNumber(); stage++) {
            String shape = "Shape" + stage;
            text.append("  using " + shape + " = " + shapeOf(task, stage) + ";\n");
            for (int i = task.firstInputOf(stage); i < task.firstInputOf(stage + 1); i++) {
                text.append("  fs::Tile<In" + i + ", Mask" + i + ", " + shape);
                text.append(
                        stage == 0
                                ? "> tile" + i + "(a.in" + i + ", place);\n"
                                : ", true> tile" + i + ";\n  fs::stageTile<Shape" + (stage - 1) + ">(tile" + i + ", "
                                        + earlier + ");\n");
            }
            List<String> results = new ArrayList<>();
            for (ReductionKind reduction : task.stages().get(stage).reductions()) {
                ReducerText reducer = glue.reducer(stage, results.size());
                String name = "reduced" + stage + "_" + results.size();
                int input = task.firstInputOf(stage) + reduction.source().input();
                text.append("  auto " + name + " = fs::reduceTile(" + reducer.inTile() + ", tile" + input + ", "
                        + Glue.mask(input) + ");\n");
                results.add(name + ".at<" + reducer.result() + ">(faults, row, i)");
            }
            String position = stage == task.lastNumber()
                    ? "place.x(i), y = place.y + row, channel = place.channel(i)"
                    : shape + "::x(place, i), y = place.y + row - " + shape + "::UP, channel = " + shape
                            + "::channel(place, i)";
            earlier = "[&](int row, int i) {\n    int x = " + position + ";\n"
                    + glue.stage(stage, TileKernel::cells, results::get) + "  }";
        }
        // An alpha that changes comes from the last tile, which spares loading pixels of another size again.
        String alpha = List.of().equals(task.earlierAlphas(task.lastNumber()))
                ? ""
                : ", [&](int row, int i) { return "
                        + glue.alpha(task.lastNumber(), cells(task.firstInputOf(task.lastNumber()))) + "; }";
        return text + "  fs::storeTile(a.to, place, " + earlier + alpha + ");\n";
    }

    private static String cells(int input) {
        return "tile" + input + ".cells(row, i)";
    }

    private static String shapeOf(Task task, int stage) {
        Reach more = task.reachAfter(stage);
        String output = Glue.output(task.stages().get(stage), List.of());
        return stage == task.lastNumber()
                ? "Shape"
                : template("StageShape", "Shape", output, more.left(), more.right(), more.up(), more.down());
    }
}
