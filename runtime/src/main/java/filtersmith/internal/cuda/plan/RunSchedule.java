package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.KernelTraits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Reductions over large masks; see runs.cuh. One kernel serves every size of a kind, so a slider does not compile. */
final class RunSchedule implements Schedule {
    private static final int MOST_UNROLLED = 3000;
    /** Up to here, a sample reduces its own window as fast as a run would. */
    private static final int MOST_DIRECT_CELLS = 9;

    private final Task task;
    private final RunShape shape;
    private final Reducer[] withColumnPass;
    /** Whether sums round by where the runs start, which therefore must not depend on the output's address. */
    private final boolean roundsByRun;

    /** For sources that are not aligned, and for those that are. */
    private final AtomicReferenceArray<Program> programs = new AtomicReferenceArray<>(2);

    static boolean suits(Task task) {
        return task.reducers().stream().anyMatch(RunSchedule::isLarge);
    }

    static boolean isLarge(Reducer reducer) {
        return !reducer.isMedian() && reducer.input().cells() > MOST_DIRECT_CELLS;
    }

    static RunShape shapeFor(Task task) {
        return RunShape.choose(
                task.reducers().stream().filter(RunSchedule::isLarge).toList());
    }

    RunSchedule(Task task) {
        this.task = task;
        shape = shapeFor(task);
        roundsByRun = shape.slides()
                && task.reducers().stream()
                        .anyMatch(reducer -> reducer.isFold() && !reducer.isExtreme() && !reducer.isIntegerSum());
        withColumnPass = task.reducers().stream()
                .filter(reducer -> isLarge(reducer) && RunShape.hasColumnPass(reducer))
                .toArray(Reducer[]::new);
    }

    @Override
    public Program programFor(Call call) {
        boolean aligned = true;
        for (Reducer reducer : withColumnPass) {
            aligned &= task.leadIn().isEmpty() && ColumnPass.isAligned(reducer, call);
        }
        Program program = programs.get(aligned ? 1 : 0);
        if (program == null) {
            program = new RunProgram(aligned);
            programs.set(aligned ? 1 : 0, program);
        }
        return program;
    }

    private final class RunProgram implements Program {
        private final List<FirstPass> firstPasses = new ArrayList<>();
        private final int gridAt;
        private final int entry;
        private final KernelSource source;
        private final Struct.Template template;

        RunProgram(boolean aligned) {
            Arguments arguments = new Arguments(task, false);
            gridAt = arguments.struct().add("fs::RunGrid", "grid", 2 * Integer.BYTES);
            Glue glue = new Glue(task, arguments);
            StringBuilder text = new StringBuilder("  using Shape = fs::RunShape<Out, " + shape.pixels() + ", "
                    + shape.rows() + ", " + unrollsBody() + ">;\n  fs::RunPlace<Shape> place(a.grid);\n");
            for (int i = 0; i < task.reducers().size(); i++) {
                Reducer reducer = task.reducers().get(i);
                if (isLarge(reducer)) {
                    text.append("  auto reduced" + i + " = " + reduce(reducer, aligned, arguments, glue) + ";\n");
                }
            }
            entry = glue.addKernel("runs", String.valueOf(RunShape.THREADS), text + store(glue));
            source = glue.source("runs", "taps", "sliding", "columns", "shapes");
            template = arguments.struct().template();
        }

        private String reduce(Reducer reducer, boolean aligned, Arguments arguments, Glue glue) {
            int in = reducer.input().index();
            String type = shape.slides() ? reducer.lanesAccumulator() : reducer.runAccumulator();
            String format = "In" + in;
            String picture = "a.in" + in;
            String mask = Glue.mask(reducer.input());
            String operation = reducer.down(arguments, type);
            if (ShapePass.suits(reducer) || RunShape.hasColumnPass(reducer)) {
                FirstPass pass = ShapePass.suits(reducer)
                        ? new ShapePass(reducer, arguments, glue)
                        : new ColumnPass(reducer, aligned, arguments, glue);
                firstPasses.add(pass);
                format = pass.temporary().format();
                picture = pass.temporary().picture();
                mask = "fs::RowMask{a.mask" + in + ".width}";
                operation = reducer.along(arguments, type);
            }
            if (RunShape.isFinishedByFirstPass(reducer)) {
                return "fs::takeRun<" + format + ">(" + picture + ", place)";
            }
            if (shape.slides()) {
                return "fs::reduceSliding<" + format + ">(" + operation + ", " + picture + ", " + mask + ".minDx(), "
                        + mask + ".width(), a.to.image.width, place)";
            }
            return "fs::reduceTaps<" + format + ", " + RunShape.takesOneRow(reducer) + ">(" + operation + ", " + picture
                    + ", " + mask + ", place)";
        }

        @Override
        public KernelSource source() {
            return source;
        }

        @Override
        public int batchBytes() {
            return 0;
        }

        @Override
        public void launch(Call call, Launcher launcher) {
            ByteBuffer to = Arguments.put(template, call, launcher);
            long scratchBytes = 0;
            for (int i = 0; i < firstPasses.size(); i++) {
                scratchBytes += firstPasses.get(i).scratchBytes(call);
            }
            long scratch = scratchBytes == 0 ? 0 : launcher.scratch(scratchBytes);
            for (int i = 0; i < firstPasses.size(); i++) {
                firstPasses.get(i).launch(call, scratch, to, launcher);
                scratch += firstPasses.get(i).scratchBytes(call);
            }
            View output = call.output();
            int lead = roundsByRun ? 0 : lead(output);
            to.putInt(gridAt, -lead).putInt(gridAt + 4, shape.workers());
            int blockRows = RunShape.THREADS / shape.blockColumns();
            launcher.launch(
                    entry,
                    Format.ceilDiv((long) output.width() + lead, (long) shape.workers() * shape.pixels()),
                    Format.ceilDiv(output.height(), (long) blockRows * shape.rows()),
                    shape.blockColumns(),
                    blockRows,
                    shape.sharedBytes());
        }
    }

    private boolean unrollsBody() {
        KernelTraits traits = task.first().kernel().traits();
        long operations = (traits.cost() + task.addedSampleCost() + 10L)
                * shape.pixels()
                * shape.rows()
                * task.output().channels();
        return operations <= MOST_UNROLLED
                && traits.costPerCell() == 0
                && task.reducers().stream().allMatch(RunSchedule::isLarge);
    }

    private String store(Glue glue) {
        String sample = glue.sample(i -> {
            Reducer reducer = task.reducers().get(i);
            return isLarge(reducer)
                    ? "reduced" + i + ".at<" + reducer.result() + ">(faults, row, pixel, channel)"
                    : glue.reductionFromWindow(reducer);
        });
        StringBuilder captures = new StringBuilder("&");
        for (int i = 0; i < task.reducers().size(); i++) {
            captures.append(isLarge(task.reducers().get(i)) ? ", reduced" + i : "");
        }
        return "  fs::storeRun(a.to, place, [" + captures + "](int row, int pixel, int channel) {\n"
                + "    int x = place.x + pixel, y = place.y + row;\n" + sample + "  });\n";
    }

    /** Returns how many pixels before its first the output is aligned. */
    private int lead(View output) {
        int access = Format.accessFor(shape.pixels() * output.pixelBytes());
        for (int lead = 0; lead < shape.pixels(); lead++) {
            if ((output.offset() - (long) lead * output.pixelBytes()) % access == 0) {
                return lead;
            }
        }
        return 0;
    }
}
