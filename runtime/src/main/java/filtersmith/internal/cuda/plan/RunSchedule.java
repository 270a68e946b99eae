package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.Call;
import filtersmith.internal.View;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reductions over large masks; see runs.cuh. One kernel serves every size of a kind, so a slider does not compile. */
final class RunSchedule implements Schedule, Program {
    private static final int THREADS = 128;
    private static final int WARP = 32;
    private static final int SLIDING_PIXELS = 8;
    private static final int MOST_SHARED_BYTES = 48 << 10;
    private static final int MOST_ACCUMULATOR_BYTES = Integer.getInteger("tune.acc", 256);
    private static final int MOST_UNROLLED = 3000;

    /** Up to here, a sample reduces its own window as fast as a run would. */
    private static final int MOST_DIRECT_CELLS = 9;

    private final Task task;
    private final List<ColumnPass> columnPasses = new ArrayList<>();
    private final int pixels;
    private final int rows;
    private final int sharedBytes;
    private final int firstXAt;
    private final int entry;
    private final KernelSource source;
    private final Struct.Template template;

    static boolean suits(Task task) {
        return task.reducers().stream().anyMatch(RunSchedule::isLarge);
    }

    private static boolean isLarge(Reducer reducer) {
        return !reducer.isMedian() && reducer.input().cells() > MOST_DIRECT_CELLS;
    }

    RunSchedule(Task task) {
        this.task = task;
        int shared = 0;
        int bytesPerPixel = 0;
        int channels = task.output().channels();
        boolean rowsShareLoads = true;
        for (Reducer reducer : task.reducers()) {
            if (isLarge(reducer)) {
                shared = Math.max(shared, slidingBytes(reducer));
                channels = Math.max(channels, reducer.input().format().channels());
                bytesPerPixel +=
                        reducer.accumulatorBytes() * reducer.input().format().channels();
                rowsShareLoads &=
                        !hasColumnPass(reducer) && reducer.input().mask().height() > 1;
            }
        }
        sharedBytes = shared;
        boolean oneRow = shared > 0 || !rowsShareLoads;
        int narrowest = channels == 1 ? 8 : 4;
        pixels = shared > 0
                ? SLIDING_PIXELS
                : oneRow && 2 * narrowest * bytesPerPixel <= MOST_ACCUMULATOR_BYTES / 2 ? 2 * narrowest : narrowest;
        rows = oneRow ? 1 : Math.max(1, Math.min(4, MOST_ACCUMULATOR_BYTES / (pixels * bytesPerPixel)));

        Arguments arguments = new Arguments(task, false);
        firstXAt = arguments.struct().add("int", "firstX", Integer.BYTES);
        Glue glue = new Glue(task, arguments);
        String statements = statements(arguments, glue);
        entry = glue.addKernel("runs", String.valueOf(THREADS), statements);
        source = glue.source("runs", "columns");
        template = arguments.struct().template();
    }

    private static boolean hasColumnPass(Reducer reducer) {
        return reducer.isSeparable()
                || (reducer.isFold()
                        && reducer.input().full()
                        && reducer.input().mask().height() > 1);
    }

    /** Returns the shared memory with which this reduction slides along a row, or 0 if it cannot. */
    private static int slidingBytes(Reducer reducer) {
        int width = reducer.input().mask().width();
        int runs = THREADS + width / SLIDING_PIXELS - 1;
        int bytes = (runs + runs / 8) * reducer.input().format().channels() * reducer.accumulatorBytes();
        return reducer.isFold() && reducer.input().full() && width >= SLIDING_PIXELS && bytes <= MOST_SHARED_BYTES
                ? bytes
                : 0;
    }

    private String statements(Arguments arguments, Glue glue) {
        long unrolled = (task.kernel().traits().cost() + 10L)
                * pixels
                * rows
                * task.output().channels();
        boolean unroll = unrolled <= MOST_UNROLLED
                && task.kernel().traits().costPerCell() == 0
                && task.reducers().stream().allMatch(RunSchedule::isLarge);
        StringBuilder text = new StringBuilder();
        text.append("  using Shape = fs::RunShape<Out, " + pixels + ", " + rows + ", " + (unroll ? 16 : 1) + ">;\n");
        text.append("  fs::RunPlace<Shape> place(a.firstX);\n");
        // Threads that slide must stay to feed their neighbours.
        text.append(sharedBytes > 0 ? "" : "  if (!place.touches(a.to.image)) return;\n");
        for (int i = 0; i < task.reducers().size(); i++) {
            if (isLarge(task.reducers().get(i))) {
                text.append("  auto reduced" + i + " = " + reduce(i, arguments, glue) + ";\n");
            }
        }
        text.append("  fs::storeRun(a.to, place, [&](int row, int pixel, int channel) {\n");
        text.append("    int x = place.x + pixel, y = place.y + row;\n");
        text.append(glue.sample(glue::cellsInMemory, i -> {
            Reducer reducer = task.reducers().get(i);
            return isLarge(reducer)
                    ? "reduced" + i + ".at<" + reducer.result() + ">(faults, row, pixel, channel)"
                    : glue.reductionFromWindow(i);
        }));
        return text.append("  });\n").toString();
    }

    private String reduce(int index, Arguments arguments, Glue glue) {
        Reducer reducer = task.reducers().get(index);
        int in = reducer.input().index();
        String width = "a.mask" + in + ".width";
        String format = "In" + in;
        String picture = "a.in" + in;
        String mask = Glue.mask(reducer.input());
        String operation = reducer.down(arguments, reducer.accumulator());
        if (hasColumnPass(reducer)) {
            ColumnPass pass = new ColumnPass(reducer, index, arguments, glue);
            columnPasses.add(pass);
            format = pass.format();
            picture = pass.picture();
            mask = "fs::RowMask{" + width + "}";
            operation = reducer.along(arguments, reducer.accumulator());
        }
        if (slidingBytes(reducer) > 0) {
            return "fs::reduceSliding<" + format + ">(" + operation + ", " + picture + ", " + mask + ".minDx(), "
                    + width + ", a.to.image.width, place)";
        }
        return "fs::reduceTaps<" + format + ", " + tapsAtOnce(reducer.input().mask()) + ">(" + operation + ", "
                + picture + ", " + mask + ", place)";
    }

    /** Each group of taps loads a span of its own, so a last group of one or two taps is worth avoiding. */
    private static int tapsAtOnce(Mask mask) {
        int width = mask.width();
        return width == 1 ? 1 : width <= 5 ? 5 : width <= 9 || width == 17 ? 9 : 8;
    }

    @Override
    public Program programFor(Call call) {
        return this;
    }

    @Override
    public KernelSource source() {
        return source;
    }

    @Override
    public void launch(Call call, Launcher launcher) {
        ByteBuffer to = Arguments.put(template, call, launcher);
        long scratchBytes = 0;
        for (int i = 0; i < columnPasses.size(); i++) {
            scratchBytes += columnPasses.get(i).scratchBytes(call);
        }
        long scratch = scratchBytes == 0 ? 0 : launcher.scratch(scratchBytes);
        for (int i = 0; i < columnPasses.size(); i++) {
            columnPasses.get(i).launch(call, scratch, to, launcher);
            scratch += columnPasses.get(i).scratchBytes(call);
        }
        View output = call.output();
        int lead = lead(output);
        to.putInt(firstXAt, -lead);
        int blockColumns = sharedBytes > 0 ? THREADS : WARP;
        int blockRows = THREADS / blockColumns;
        launcher.launch(
                entry,
                Format.ceilDiv((long) output.width() + lead, (long) blockColumns * pixels),
                Format.ceilDiv(output.height(), (long) blockRows * rows),
                blockColumns,
                blockRows,
                sharedBytes);
    }

    /** Returns how many pixels before its first the output is aligned. */
    private int lead(View output) {
        int access = Format.accessFor(pixels * output.pixelBytes());
        for (int lead = 0; lead < pixels; lead++) {
            if ((output.offset() - (long) lead * output.pixelBytes()) % access == 0) {
                return lead;
            }
        }
        return 0;
    }
}
