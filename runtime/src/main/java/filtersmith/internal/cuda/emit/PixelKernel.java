package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;
import static filtersmith.internal.cuda.schedule.PixelSchedule.BLOCK_COLUMNS;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.InputKind;
import filtersmith.internal.cuda.schedule.PixelSchedule;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.StepShape;
import filtersmith.internal.cuda.schedule.Task;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints and launches the pixel schedule. */
final class PixelKernel {
    /** Up to this many operations, the edges have the border's code at each read. */
    private static final int MOST_WITH_INLINE_BORDER = 500;

    private PixelKernel() {}

    static CudaProgram program(PixelSchedule schedule, Alignment alignment) {
        Task task = schedule.task();
        StepShape shape = schedule.shape();
        StepFunction step = StepFunction.of(task, shape);
        boolean moves = schedule.onlyMoves();
        Set<Integer> windows = windowsOf(task);
        int input = task.firstInputOf(task.scheduled());
        for (InputKind kind : task.main().inputs()) {
            if (alignment == Alignment.ALL_ALIGNED && schedule.loadsWholePixels(kind)) {
                step.glue().loadWholePixels(input);
            }
            input++;
        }
        String compute =
                step.compute(shape.together(), i -> Glue.inMemory("InsideCells", i), ReductionKind::accumulator);
        if (!windows.isEmpty()) {
            boolean byCall = shape.operations() > MOST_WITH_INLINE_BORDER;
            String atEdge = step.compute(
                    shape.together() && !byCall, i -> atEdge(windows, i, byCall), ReductionKind::accumulator);
            String inside = needNoBorder(windows, "place.x(0), place.y(0)");
            compute = "  if (" + inside + ")\n" + compute + "  else\n" + atEdge;
        }
        step.glue()
                .addKernel(
                        "pixels",
                        shape.threads(),
                        schedule.fewestBlocks(),
                        "  " + (moves ? "fs::MovingPlace" : template("PixelPlace", shape.pixels()))
                                + " place(a.to.image);\n" + "  if (!place.exists) return;\n" + step.results() + compute
                                + step.store());
        return step.glue().program(List.of("lockstep", "pixels"), true, (call, to, device, grids) -> {
            int columns = ceilDiv(call.output().width(), (long) BLOCK_COLUMNS * (moves ? shape.pixels() : 1));
            int rows = ceilDiv(call.output().height(), (long) shape.warps() * (moves ? 1 : shape.pixels()));
            grids.launch(0, columns, rows, BLOCK_COLUMNS, shape.warps(), 0);
        });
    }

    /** Returns the numbers of the scheduled stage's inputs whose windows may cross an edge. */
    static Set<Integer> windowsOf(Task task) {
        int first = task.firstInputOf(task.scheduled());
        return IntStream.range(0, task.main().inputs().size())
                .filter(i -> task.main().inputs().get(i).hasNeighbours())
                .mapToObj(i -> first + i)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static String needNoBorder(Set<Integer> windows, String place) {
        return windows.stream()
                .map(i -> "fs::needsNoBorder(a.in" + i + ", " + Glue.mask(i) + ", " + place + ")")
                .collect(Collectors.joining(" && "));
    }

    static String atEdge(Set<Integer> windows, int input, boolean byCall) {
        return windows.contains(input)
                ? Glue.inMemory("EdgeCells", input, byCall)
                : Glue.inMemory("InsideCells", input);
    }
}
