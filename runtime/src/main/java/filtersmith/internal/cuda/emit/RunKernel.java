package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.BandLayout;
import filtersmith.internal.cuda.schedule.ColumnPass;
import filtersmith.internal.cuda.schedule.HistogramPass;
import filtersmith.internal.cuda.schedule.OutlinePass;
import filtersmith.internal.cuda.schedule.PlanePass;
import filtersmith.internal.cuda.schedule.RunSchedule;
import filtersmith.internal.cuda.schedule.RunShape;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.ShapePass;
import filtersmith.internal.cuda.schedule.Task;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints and launches the run schedule. */
final class RunKernel {
    /** With the border's code at each of more reads than this, a kernel can take minutes to compile. */
    private static final int MOST_READS_WITH_BORDER = 32;

    private static final CStruct GRID = new CStruct("fs::RunGrid");
    private static final int FIRST_X = GRID.field("firstX", 4);
    private static final int WORKERS = GRID.field("workers", 4);

    private final RunSchedule schedule;
    private final Task task;
    private final RunShape shape;
    private final boolean roundsByRun;
    private final List<FirstKernel> firstKernels = new ArrayList<>();
    private final Set<String> templates = new LinkedHashSet<>(List.of("runs"));
    private final int gridAt;
    private final @Nullable TallyKernels tally;
    private int entry;

    private RunKernel(RunSchedule schedule, ArgumentLayout layout) {
        this.schedule = schedule;
        task = schedule.task();
        shape = schedule.shape();
        roundsByRun = schedule.roundsByRun();
        gridAt = layout.add(GRID, "grid");
        tally = task.measures() ? new TallyKernels(task, schedule.tally(), true, layout) : null;
    }

    static CudaProgram program(RunSchedule schedule, Alignment alignment) {
        Glue glue = new Glue(schedule.task(), false);
        RunKernel kernel = new RunKernel(schedule, glue.layout);
        kernel.addKernel(glue, alignment);
        return glue.program(List.copyOf(kernel.templates), false, kernel::launch);
    }

    private void addKernel(Glue glue, Alignment alignment) {
        StringBuilder text = new StringBuilder(
                "  using Shape = " + template("RunShape", "Out", shape.pixels(), shape.rows(), schedule.unrolledRows())
                        + ";\n  fs::RunPlace<Shape> place(a.grid);\n");
        StringBuilder captures = new StringBuilder("&");
        for (RunShape.Route route : shape.routes()) {
            text.append("  auto reduced" + route.reduction() + " = " + reduce(route, glue, alignment) + ";\n");
            captures.append(", reduced" + route.reduction());
        }
        Map<Integer, String> held = new HashMap<>();
        for (int input = task.firstInputOf(task.scheduled()); input < task.inputCount(); input++) {
            if (schedule.holdsPixelsOf(input)) {
                String span = template("Span", "In" + input, shape.pixels(), shape.rows());
                text.append("  " + span + " own" + input + "(a.in" + input + ", place.x, place.y);\n");
                captures.append(", own" + input);
                held.put(
                        input,
                        template("RunCells", "In" + input, "Mask" + input, span) + "(a.in" + input + ", "
                                + Glue.mask(input) + ", x, y, channel, own" + input + ", row, pixel)");
            }
        }
        IntFunction<String> reductions = i -> task.main().reductions().get(i).isLarge()
                ? "reduced" + i + ".at<" + glue.reducer(task.scheduled(), i).result() + ">(faults, row, pixel, channel)"
                : glue.fromWindow(task.scheduled(), i);
        String sample = task.main().traits().reads() > MOST_READS_WITH_BORDER
                        && task.main().hasNeighbours()
                ? insideOrAtEdge(glue, reductions)
                : glue.sample(input -> held.getOrDefault(input, glue.cellsInMemory(input)), reductions);
        if (tally == null) {
            text.append("  fs::storeRun(a.to, place, [" + captures + "](int row, int pixel, int channel) {\n"
                    + "    int x = place.x + pixel, y = place.y + row;\n" + sample + "  });\n");
            entry = glue.addKernel("runs", RunShape.THREADS, shape.residentBlocks(), text.toString());
            return;
        }
        templates.addAll(TallyKernels.TEMPLATES);
        String inGrid = "    if (x >= a.to.image.width || y >= a.to.image.height) return;\n";
        String patch = tally.patch(
                task.scheduled(),
                shape.pixels(),
                shape.rows(),
                schedule.unrolledRows(),
                "place.x, place.y",
                inGrid + sample);
        tally.addKernels(
                glue,
                "runs",
                shape.residentBlocks(),
                text + "  __syncthreads();\n",
                "  if (place.works) {\n" + patch + "  }\n");
    }

    /** Returns one body that needs no border, and another that reads by calls. */
    private String insideOrAtEdge(Glue glue, IntFunction<String> reductions) {
        templates.addAll(List.of("lockstep", "pixels"));
        EdgeReads edges = new EdgeReads(task);
        return "    if (" + edges.needNoBorder("x, y") + ") {\n"
                + glue.sample(EdgeReads::inside, reductions) + "    }\n"
                + glue.sample(i -> edges.atEdge(i, true), reductions);
    }

    private String reduce(RunShape.Route route, Glue glue, Alignment alignment) {
        ReducerText reducer = glue.reducer(task.scheduled(), route.reduction());
        Scalar type = reducer.kind.runAccumulator(shape.slides());
        int input = task.firstInputOf(task.scheduled()) + route.input();
        if (route.method() instanceof BandLayout band) {
            templates.addAll(List.of("columns", "bands"));
            BandWeights column = reducer.bandWeights(type, band.mostRows(), true);
            BandWeights row = reducer.bandWeights(type, band.mostColumns(), false);
            return template("reduceBand", "In" + input, column.type(), row.type()) + "("
                    + reducer.whole(type) + ", " + column.argument() + ", " + row.argument() + ", a.in" + input
                    + ", a.mask" + input + ", a.to.image, a.grid, place)";
        } else if (route.method() == null) {
            return reduceCells(route, reducer.down(type), "In" + input, "a.in" + input, Glue.mask(input));
        }
        FirstKernel first = firstKernel(route.method(), reducer, input, glue, alignment);
        firstKernels.add(first);
        return route.finished()
                ? template("takeRun", first.format()) + "(" + first.picture() + ", place)"
                : reduceCells(
                        route,
                        reducer.along(type),
                        first.format(),
                        first.picture(),
                        "fs::RowMask{a.mask" + input + ".width}");
    }

    private FirstKernel firstKernel(
            RunShape.Method method, ReducerText reducer, int input, Glue glue, Alignment alignment) {
        if (method instanceof ColumnPass columns) {
            templates.add("columns");
            return new ColumnKernel(columns, reducer, input, alignment == Alignment.ALL_ALIGNED, glue);
        } else if (method instanceof PlanePass planes) {
            templates.add("planes");
            return new PlaneKernel(planes, reducer, input, task.scheduled(), glue);
        } else if (method instanceof HistogramPass histograms) {
            templates.addAll(List.of("ranks", "histograms"));
            return new HistogramKernels(histograms, reducer, input, task.scheduled(), glue);
        } else if (method instanceof OutlinePass) {
            templates.add("outlines");
            return new OutlineKernel(reducer, input, task.scheduled(), glue);
        }
        templates.add("shapes");
        return new ShapeKernel((ShapePass) method, reducer, input, task.scheduled(), glue);
    }

    private String reduceCells(RunShape.Route route, String reducer, String format, String picture, String mask) {
        templates.addAll(List.of("taps", "sliding"));
        String start = "(" + reducer + ", " + picture + ", " + mask;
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
        int lead = roundsByRun || tally != null ? 0 : schedule.lead(output);
        int workers = shape.workers(masks);
        to.putInt(gridAt + FIRST_X, -lead).putInt(gridAt + WORKERS, workers);
        int blockRows = RunShape.THREADS / shape.blockColumns();
        int columns = ceilDiv((long) output.width() + lead, (long) workers * shape.pixels());
        int rows = ceilDiv(output.height(), (long) blockRows * shape.rows());
        int shared = shape.sharedBytes(masks);
        if (tally == null) {
            grids.launch(entry, columns, rows, shape.blockColumns(), blockRows, shared);
        } else {
            tally.launch(call, to, device, columns, rows, shape.blockColumns(), Math.max(shared, tally.sharedBytes()));
        }
    }
}
