package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.ColumnPass;
import filtersmith.internal.cuda.schedule.RunSchedule;
import filtersmith.internal.cuda.schedule.RunShape;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.ShapePass;
import filtersmith.internal.cuda.schedule.Task;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Prints and launches the run schedule. */
final class RunKernel {
    private static final CStruct GRID = new CStruct("fs::RunGrid");
    private static final int FIRST_X = GRID.field("firstX", 4);
    private static final int WORKERS = GRID.field("workers", 4);

    private final RunSchedule schedule;
    private final Task task;
    private final RunShape shape;
    private final boolean roundsByRun;
    private final List<FirstKernel> firstKernels = new ArrayList<>();
    private final int gridAt;

    private RunKernel(RunSchedule schedule, ArgumentLayout layout) {
        this.schedule = schedule;
        task = schedule.task();
        shape = schedule.shape();
        roundsByRun = schedule.roundsByRun();
        gridAt = layout.add(GRID, "grid");
    }

    static CudaProgram program(RunSchedule schedule, Alignment alignment) {
        Glue glue = new Glue(schedule.task(), false);
        RunKernel kernel = new RunKernel(schedule, glue.layout);
        glue.addKernel("runs", RunShape.THREADS, kernel.statements(glue, alignment));
        return glue.program(List.of("runs", "taps", "sliding", "columns", "shapes"), false, kernel::launch);
    }

    private String statements(Glue glue, Alignment alignment) {
        StringBuilder text = new StringBuilder(
                "  using Shape = " + template("RunShape", "Out", shape.pixels(), shape.rows(), schedule.unrollsBody())
                        + ";\n  fs::RunPlace<Shape> place(a.grid);\n");
        StringBuilder captures = new StringBuilder("&");
        for (RunShape.Route route : shape.routes()) {
            text.append("  auto reduced" + route.reduction() + " = " + reduce(route, glue, alignment) + ";\n");
            captures.append(", reduced" + route.reduction());
        }
        String sample = glue.sample(i -> task.main().reductions().get(i).isLarge()
                ? "reduced" + i + ".at<" + glue.reducer(task.scheduled(), i).result() + ">(faults, row, pixel, channel)"
                : glue.fromWindow(task.scheduled(), i));
        return text + "  fs::storeRun(a.to, place, [" + captures + "](int row, int pixel, int channel) {\n"
                + "    int x = place.x + pixel, y = place.y + row;\n" + sample + "  });\n";
    }

    private String reduce(RunShape.Route route, Glue glue, Alignment alignment) {
        ReducerText reducer = glue.reducer(task.scheduled(), route.reduction());
        Scalar type = reducer.kind.runAccumulator(shape.slides());
        int input = task.firstInputOf(task.scheduled()) + route.input();
        String format = "In" + input;
        String picture = "a.in" + input;
        String mask = Glue.mask(input);
        String operation = reducer.down(type);
        if (route.firstPass() != null) {
            FirstKernel first = route.firstPass() instanceof ColumnPass columns
                    ? new ColumnKernel(columns, reducer, input, alignment == Alignment.ALL_ALIGNED, glue)
                    : new ShapeKernel((ShapePass) route.firstPass(), reducer, input, task.scheduled(), glue);
            firstKernels.add(first);
            format = first.format();
            picture = first.picture();
            mask = "fs::RowMask{a.mask" + input + ".width}";
            operation = reducer.along(type);
        }
        if (route.finished()) {
            return template("takeRun", format) + "(" + picture + ", place)";
        }
        String start = "(" + operation + ", " + picture + ", " + mask;
        return shape.slides()
                ? template("reduceSliding", format) + start + ".minDx(), " + mask + ".width(), a.to.image.width, place)"
                : template("reduceTaps", format, route.oneRow()) + start + ", place)";
    }

    private void launch(Call call, ByteBuffer to, Launcher device, GridLauncher grids) {
        View output = call.output();
        List<Mask> masks = task.masksOf(call);
        long scratchBytes = 0;
        for (int i = 0; i < firstKernels.size(); i++) {
            scratchBytes += firstKernels.get(i).scratchBytes(output, masks);
        }
        long scratch = scratchBytes == 0 ? 0 : device.scratch(scratchBytes);
        for (int i = 0; i < firstKernels.size(); i++) {
            FirstKernel first = firstKernels.get(i);
            first.launch(call, first.maskAmong(masks), scratch, to, grids);
            scratch += first.scratchBytes(output, masks);
        }
        int lead = roundsByRun ? 0 : schedule.lead(output);
        int workers = shape.workers(masks);
        to.putInt(gridAt + FIRST_X, -lead).putInt(gridAt + WORKERS, workers);
        int blockRows = RunShape.THREADS / shape.blockColumns();
        int columns = ceilDiv((long) output.width() + lead, (long) workers * shape.pixels());
        int rows = ceilDiv(output.height(), (long) blockRows * shape.rows());
        grids.launch(firstKernels.size(), columns, rows, shape.blockColumns(), blockRows, shape.sharedBytes(masks));
    }
}
