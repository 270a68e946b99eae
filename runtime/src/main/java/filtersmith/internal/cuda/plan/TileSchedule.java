package filtersmith.internal.cuda.plan;

import filtersmith.internal.Call;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Windows in registers; see tiles.cuh. */
final class TileSchedule implements Schedule {
    private final Task task;
    private final TileShape shape;
    private final boolean reachesSides;
    private final AtomicReferenceArray<Program> programs = new AtomicReferenceArray<>(Alignment.values().length);

    TileSchedule(Task task, TileShape shape) {
        this.task = task;
        this.shape = shape;
        reachesSides = shape.reachesSides(task);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // an index into an array, because every launch looks it up
    public Program programFor(Call call) {
        Alignment alignment = new TileGrid(task, shape, reachesSides, call).alignment();
        Program program = programs.get(alignment.ordinal());
        if (program == null) {
            program = new TileProgram(alignment);
            programs.set(alignment.ordinal(), program);
        }
        return program;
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
        public void launch(Call call, Launcher launcher) {
            new TileGrid(task, shape, reachesSides, call)
                    .launch(Arguments.put(template, call, launcher), gridAt, launcher);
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
        for (int i = 0; i < task.inputs().size(); i++) {
            text.append("  fs::Tile<In" + i + ", Mask" + i + ", Shape> tile" + i + "(a.in" + i + ", place);\n");
        }
        for (int i = 0; i < task.reducers().size(); i++) {
            Reducer reducer = task.reducers().get(i);
            text.append("  auto reduced" + i + " = fs::reduceTile(" + reducer.whole(arguments, true) + ", tile"
                    + reducer.input().index() + ", " + Glue.mask(reducer.input()) + ");\n");
        }
        text.append("  fs::storeTile(a.to, place, [&](int row, int i) {\n");
        text.append("    int x = place.x(i), y = place.y + row, channel = place.channel(i);\n");
        text.append(glue.sample(
                i -> "tile" + i + ".cells(row, i)",
                i -> "reduced" + i + ".at<" + task.reducers().get(i).result() + ">(faults, row, i)"));
        return text.append("  });\n").toString();
    }
}
