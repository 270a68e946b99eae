package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.StagedFrame;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.TileGrid;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.cuda.schedule.TileShape;
import filtersmith.internal.graph.Area;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Prints and launches the tile schedule, and the frame and the grid of those that build on it. */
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

    private final Glue glue;
    private final TileSchedule schedule;
    private final Alignment alignment;
    private final @Nullable StagedFrameText staged;
    private final int at;

    TileKernel(Glue glue, TileSchedule schedule, Alignment alignment) {
        this.glue = glue;
        this.schedule = schedule;
        this.alignment = alignment;
        at = glue.layout.add(GRID, "grid");
        StagedFrame frame = schedule.frame();
        staged = frame == null ? null : new StagedFrameText(schedule.task(), glue, frame);
    }

    static CudaProgram program(TileSchedule schedule, Alignment alignment) {
        Glue glue = new Glue(schedule.task(), true);
        CudaProgram.Launches launches = new TileKernel(glue, schedule, alignment)
                .add(glue::sampleFromMemory, stages(new TileStages(schedule.task(), glue)));
        return glue.program(
                schedule.frame() == null
                        ? List.of("tiles", "tile_reductions", "dots")
                        : List.of("tiles", "tile_reductions", "dots", "frames"),
                true,
                launches);
    }

    /** Adds a kernel, given the statements that return a sample of the frame by itself, and those that store a tile. */
    CudaProgram.Launches add(Supplier<String> inFrame, String tile) {
        String frame = staged == null
                ? "return fs::storeFrame<Out>(a.to, a.grid, [&](int x, int y, int channel) {\n" + inFrame.get()
                        + "  });\n"
                : "{\n" + framePiece("fs::blockRow() * gridDim.x + blockIdx.x") + "  return;\n  }\n";
        int entry = glue.addKernel(
                "tiles",
                TileSchedule.THREADS,
                "  if (fs::blockRow() < a.grid.frameBlockRows) " + frame + declareShape()
                        + "  fs::TilePlace<Shape> place(a.grid);\n  if (!place.exists) return;\n" + tile);
        return (call, to, device, grids) -> {
            TileGrid grid = schedule.gridFor(call);
            int blockRows = TileSchedule.THREADS / grid.blockColumns();
            long rows = putGrid(to, grid, grid.gridColumns()) + (long) ceilDiv(grid.tileRows(), blockRows);
            grids.launch(entry, grid.gridColumns(), rows, grid.blockColumns(), blockRows, 0);
        };
    }

    /** Returns the statements with which a block does the piece of a staged frame that has this number. */
    String framePiece(String number) {
        return Objects.requireNonNull(staged).statements(number);
    }

    /** Declares the type {@code Shape}. */
    String declareShape() {
        TileShape shape = schedule.shape();
        Task task = schedule.task();
        return "  using Shape = "
                + template(
                        "TileShape",
                        Glue.outType(task.outputs().size() - 1),
                        shape.samples(),
                        shape.rows(),
                        alignment,
                        schedule.reachesSides(alignment))
                + ";\n";
    }

    /** Writes a grid that is so many blocks wide, and returns the rows of blocks that its frame takes. */
    int putGrid(ByteBuffer to, TileGrid grid, int gridColumns) {
        Area inner = grid.inner();
        int frameBlockRows = ceilDiv(grid.frameBlocks(), gridColumns);
        to.putInt(at + FIRST_SAMPLE, grid.firstSample()).putInt(at + FIRST_ROW, grid.firstRow());
        to.putInt(at + TILE_COLUMNS, grid.tileColumns()).putInt(at + TILE_ROWS, grid.tileRows());
        to.putInt(at + FRAME_LEFT, inner.x()).putInt(at + FRAME_RIGHT, (int) inner.right());
        to.putInt(at + FRAME_TOP, inner.y()).putInt(at + FRAME_BOTTOM, (int) inner.bottom());
        to.putInt(at + FRAME_BLOCK_ROWS, frameBlockRows).putInt(at + IDLE_COLUMNS, grid.idleColumns());
        if (staged != null) {
            staged.put(to, grid.frameParts());
        }
        return frameBlockRows;
    }

    private static String stages(TileStages stages) {
        Task task = stages.task();
        StringBuilder text = new StringBuilder(stages.loads());
        for (int stage = 0; stage <= task.lastNumber(); stage++) {
            text.append(stages.prepare(stage));
            text.append(
                    task.readersOf(stage).isEmpty()
                            ? stages.store(stage, stages.samples(stage))
                            : stages.hold(stage) + stages.storeHeld(stage, Reach.NONE));
        }
        return text.toString();
    }
}
