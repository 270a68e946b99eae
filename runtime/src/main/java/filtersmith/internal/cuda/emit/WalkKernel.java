package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.TileGrid;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.cuda.schedule.WalkSchedule;
import filtersmith.internal.cuda.schedule.WalkShape;
import java.util.List;

/** Prints and launches tiles that walk. */
final class WalkKernel {
    private static final CStruct GRID = new CStruct("fs::WalkGrid");
    private static final int WARPS_ACROSS = GRID.field("warpsAcross", 4);
    private static final int STRIP_ROWS = GRID.field("stripRows", 4);
    private static final int PIECES = GRID.field("pieces", 4);

    /** Blocks are only counted, so this is few enough to leave hardly any idle. */
    private static final int GRID_COLUMNS = 4;

    private final WalkSchedule schedule;
    private final Task task;
    private final TileStages stages;

    private WalkKernel(WalkSchedule schedule, Glue glue) {
        this.schedule = schedule;
        task = schedule.task();
        stages = new TileStages(task, glue);
    }

    static CudaProgram program(WalkSchedule schedule, Alignment alignment) {
        Glue glue = new Glue(schedule.task(), true);
        TileKernel tiles = new TileKernel(glue, schedule.tiles(), alignment);
        int at = glue.layout.add(GRID, "walk");
        int entry = glue.addKernel(
                "walks",
                TileSchedule.THREADS,
                schedule.shape().blocksForEach(),
                "  unsigned block = fs::blockRow() * gridDim.x + blockIdx.x;\n  if (block < a.walk.pieces) {\n"
                        + tiles.framePiece("block") + "  return;\n  }\n" + tiles.declareShape()
                        + new WalkKernel(schedule, glue).walk());
        List<String> templates = List.of("tiles", "tile_reductions", "dots", "frames", "walks");
        return glue.program(templates, true, (call, to, device, grids) -> {
            TileGrid grid = schedule.tiles().gridFor(call);
            int across = schedule.warpsAcross(grid);
            int rows = schedule.stripRows(grid, device.multiprocessors());
            to.putInt(at + WARPS_ACROSS, across).putInt(at + STRIP_ROWS, rows);
            int walking = ceilDiv((long) across * ceilDiv(grid.inner().height(), rows), WalkSchedule.WARPS);
            long blocks = (long) grid.frameBlocks() + walking;
            to.putInt(at + PIECES, grid.frameBlocks());
            tiles.putGrid(to, grid, GRID_COLUMNS);
            grids.launch(entry, GRID_COLUMNS, ceilDiv(blocks, GRID_COLUMNS), TileSchedule.WARP, WalkSchedule.WARPS, 0);
        });
    }

    private String walk() {
        WalkShape shape = schedule.shape();
        StringBuilder text = new StringBuilder("  "
                + template("WalkPlace", "Shape", shape.leftLanes(), shape.rightLanes(), shape.earlyRows())
                + " place(a.grid, a.walk, block - a.walk.pieces);\n  if (!place.exists()) return;\n");
        for (Task.Source source : task.stored()) {
            text.append(declareTrail("StoredTrail", source, TileStages.shape("Shape::Output", lead(source))) + "("
                    + stages.picture(source) + ", place);\n");
        }
        for (int stage = 0; stage <= task.lastNumber(); stage++) {
            Task.Source own = Task.Source.stage(stage);
            text.append(stages.declareShape(stage, lead(own)));
            text.append(task.readersOf(own).isEmpty() ? "" : declareTrail("Trail", own, "Shape" + stage) + ";\n");
        }
        text.append("  FS_NO_UNROLL for (; place.y < place.bottom; place.y += Shape::ROWS) {\n");
        for (int stage = 0; stage <= task.lastNumber(); stage++) {
            text.append(turn(stage));
        }
        return text + "  }\n";
    }

    /** Returns how an image's newest rows lie to the tile: as far below it as later windows reach. */
    private Reach lead(Task.Source source) {
        int down = task.reachOf(source).down();
        return new Reach(0, 0, -down, down);
    }

    private String declareTrail(String type, Task.Source source, String shape) {
        Reach windows = task.windowsOn(source);
        int kept = WalkShape.keptRows(task, source);
        return "  " + template(type, stages.format(source), windows.left(), windows.right(), kept, shape) + " "
                + TileStages.held(source);
    }

    private String turn(int stage) {
        StringBuilder text = new StringBuilder(stages.windows(stage));
        StringBuilder loads = new StringBuilder();
        for (Task.Source source : task.stored()) {
            List<Integer> readers = task.readersOf(source);
            if (task.stageOf(readers.get(readers.size() - 1)) == stage) {
                loads.append("  " + TileStages.held(source) + ".advance(" + stages.picture(source) + ", place);\n");
            }
        }
        Reach later = task.reachAfter(stage);
        String samples = schedule.guarded()
                ? "place.guarded<Shape" + stage + ", " + later.left() + ", " + later.right() + ", " + later.up() + ", "
                        + later.down() + ">(" + stages.samples(stage) + ")"
                : stages.samples(stage);
        Task.Source own = Task.Source.stage(stage);
        String held = TileStages.held(own);
        boolean isRead = !task.readersOf(own).isEmpty();
        boolean waits = later.height() - 1 + schedule.shape().tile().rows()
                <= schedule.shape().earlyRows();
        // No load moves past a store, so they go ahead of one, and else wait for the registers of the old rows.
        boolean early = task.outputs().contains(stage);
        text.append(early ? loads : "");
        text.append(isRead ? "  " + held + ".scroll();\n" : "");
        text.append(waits ? "  if (place.hasReached<Shape" + stage + ">(" + later.up() + ")) {\n" : "");
        text.append(stages.reductions(stage));
        text.append(
                isRead
                        ? "  " + held + ".extend(" + samples + ");\n" + stages.storeHeld(stage, lead(own))
                        : stages.store(stage, samples));
        return text + (waits ? "  }\n" : "") + (early ? "" : loads);
    }
}
