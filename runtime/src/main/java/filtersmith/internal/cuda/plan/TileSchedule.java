package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Windows in registers; see tiles.cuh. */
final class TileSchedule implements Schedule {
    private final Task task;
    private final TileShape shape;
    private final boolean reachesSides;
    private final AtomicReferenceArray<Program> programs = new AtomicReferenceArray<>(Alignment.values().length);

    /** One frame is mostly like the one before. */
    private volatile @Nullable TileGrid lastGrid;

    TileSchedule(Task task, TileShape shape) {
        this.task = task;
        this.shape = shape;
        reachesSides = shape.reachesSides(task);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // an index into an array, because every launch looks it up
    public Program programFor(Call call) {
        Alignment alignment = gridFor(call).alignment();
        Program program = programs.get(alignment.ordinal());
        if (program == null) {
            program = new TileProgram(alignment);
            programs.set(alignment.ordinal(), program);
        }
        return program;
    }

    private TileGrid gridFor(Call call) {
        TileGrid grid = lastGrid;
        if (grid == null || !grid.serves(call)) {
            grid = new TileGrid(task, shape, reachesSides, call);
            lastGrid = grid;
        }
        return grid;
    }

    private final class TileProgram implements Program {
        private final KernelSource source;
        private final Struct.Template template;
        private final int gridAt;

        TileProgram(Alignment alignment) {
            Arguments arguments = new Arguments(task, true);
            gridAt = arguments.struct().add("fs::TileGrid", "grid", TileGrid.BYTES);
            Glue glue = new Glue(task, arguments);
            glue.addKernel("tiles", String.valueOf(TileGrid.THREADS), frame(glue) + tiles(glue, arguments, alignment));
            source = glue.source("tiles", "tile_reductions", "dots");
            template = arguments.struct().template();
        }

        @Override
        public KernelSource source() {
            return source;
        }

        @Override
        public int batchBytes() {
            return template.size();
        }

        @Override
        public void launch(Call call, Launcher launcher) {
            gridFor(call).launch(Arguments.put(template, call, launcher), gridAt, launcher);
        }
    }

    private static String frame(Glue glue) {
        return "  if (fs::blockRow() < a.grid.frameBlockRows) return fs::storeFrame<Out>(a.to, a.grid,"
                + " [&](int x, int y, int channel) {\n" + glue.sampleFromMemory() + "  });\n";
    }

    private String tiles(Glue glue, Arguments arguments, Alignment alignment) {
        StringBuilder text = new StringBuilder();
        text.append("  using Shape = fs::TileShape<Out, " + shape.samples() + ", " + shape.rows() + ", fs::" + alignment
                + ", " + (reachesSides && alignment == Alignment.ALL_ALIGNED)
                + ">;\n  fs::TilePlace<Shape> place(a.grid);\n  if (!place.exists) return;\n");
        String earlier = "";
        for (Stage stage : task.stages()) {
            String stageShape = "Shape" + stage.number();
            text.append("  using " + stageShape + " = " + shapeOf(stage) + ";\n");
            for (Task.Input input : stage.inputs()) {
                int i = input.index();
                text.append("  fs::Tile<In" + i + ", Mask" + i + ", " + stageShape);
                text.append(
                        stage.number() == 0
                                ? "> tile" + i + "(a.in" + i + ", place);\n"
                                : ", true> tile" + i + ";\n  fs::stageTile<Shape" + (stage.number() - 1) + ">(tile" + i
                                        + ", " + earlier + ");\n");
            }
            String reduced = "reduced" + stage.number() + "_";
            for (int i = 0; i < stage.reducers().size(); i++) {
                Reducer reducer = stage.reducers().get(i);
                text.append("  auto " + reduced + i + " = fs::reduceTile(" + reducer.whole(arguments, true) + ", tile"
                        + reducer.input().index() + ", " + Glue.mask(reducer.input()) + ");\n");
            }
            String sample = glue.stage(
                    stage,
                    input -> "tile" + input.index() + ".cells(row, i)",
                    i -> reduced + i + ".at<" + stage.reducers().get(i).result() + ">(faults, row, i)");
            earlier = "[&](int row, int i) {\n" + position(stage, stageShape) + sample + "  }";
        }
        String cells = "tile" + task.last().firstInput().index() + ".cells(row, i)";
        String alpha = glue.alphaTypes().isEmpty()
                ? ""
                : ", [&](int row, int i) { return " + Glue.alpha(task.last(), cells) + "; }";
        return text + "  fs::storeTile(a.to, place, " + earlier + alpha + ");\n";
    }

    private String shapeOf(Stage stage) {
        Reach more = task.reachAfter(stage);
        return isLast(stage)
                ? "Shape"
                : "fs::StageShape<Shape, " + Glue.output(stage, "") + ", " + more.left() + ", " + more.right() + ", "
                        + more.up() + ", " + more.down() + ">";
    }

    private String position(Stage stage, String stageShape) {
        return isLast(stage)
                ? "    int x = place.x(i), y = place.y + row, channel = place.channel(i);\n"
                : "    int x = " + stageShape + "::x(place, i), y = place.y + row - " + stageShape + "::UP, channel = "
                        + stageShape + "::channel(place, i);\n";
    }

    private boolean isLast(Stage stage) {
        return stage.number() == task.last().number();
    }
}
