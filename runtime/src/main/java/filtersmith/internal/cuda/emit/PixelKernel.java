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
        EdgeReads edges = new EdgeReads(task);
        int input = task.firstInputOf(task.scheduled());
        for (InputKind kind : task.main().inputs()) {
            if (alignment == Alignment.ALL_ALIGNED && schedule.loadsWholePixels(kind)) {
                step.glue().loadWholePixels(input);
            }
            input++;
        }
        String compute = step.compute(shape.together(), EdgeReads::inside, ReductionKind::accumulator);
        if (edges.exist()) {
            boolean byCall = shape.operations() > MOST_WITH_INLINE_BORDER;
            String atEdge =
                    step.compute(shape.together() && !byCall, i -> edges.atEdge(i, byCall), ReductionKind::accumulator);
            String inside = edges.needNoBorder("place.x(0), place.y(0)");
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
}
