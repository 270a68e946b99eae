package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measuring kernels whose threads each walk a column of patches; see strips.cuh. A graph of points and small windows may
 * come before them, and goes through each patch in registers.
 */
public record StripSchedule(Task task, PatchShape shape) implements Schedule {
    /** An address, a load and a conversion. */
    private static final int READ = 3;

    /** Finding a pixel, and ending its patch. */
    private static final int PLACE = 20;

    /** Returns null if the task's windows do not fit in registers. */
    static @Nullable StripSchedule inRegisters(Task task) {
        PatchShape shape = PatchShape.inRegisters(task);
        return shape == null ? null : new StripSchedule(task, shape);
    }

    /** Returns one if the task is several stages that fit in registers, and stores only tallies. */
    static List<Schedule> ofGraph(Task task) {
        boolean isLedIn = task.isLine() && !task.leadsInByPatches();
        if (!task.measures() || isLedIn) {
            return List.of();
        }
        Task graph = task.scheduling(0);
        PatchShape shape = PatchShape.ofGraph(graph);
        return shape == null ? List.of() : List.of(new StripSchedule(graph, shape));
    }

    static StripSchedule inMemory(Task task) {
        return new StripSchedule(task, PatchShape.inMemory(task));
    }

    @Override
    public Cost cost() {
        if (shape.held()) {
            return Cost.of(task, StripCost.time(task, shape));
        }
        return Cost.of(task, SampleCost.inStep(task, READ, 1) / SampleCost.unshared(task.main()) + PLACE);
    }

    /** Measurements share patches only if they cover the same pixels. */
    @Override
    public boolean suits(Pass pass) {
        return pass.outputs().stream()
                        .map(output -> pass.steps().get(output.step()).area())
                        .distinct()
                        .count()
                == 1;
    }

    /** Returns whether a patch goes through several stages in registers. */
    public boolean isGraph() {
        return task.scheduled() < task.lastNumber();
    }

    public SharedTally tally() {
        return SharedTally.of(task, shape.threads(), SharedTally.MOST_BYTES);
    }

    /** Returns whether the sizes of small masks and arrays are compiled in. */
    public boolean knowsSizes() {
        return shape.held() || (shape.unrolled() && task.masksAreKnown());
    }

    /** Returns whether a patch keeps an input in registers. */
    public boolean holds(InputKind input) {
        return shape.held() && !input.sampler();
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return alignedColumn(call, inside(call).x()) < 0 ? Alignment.OUTPUT_ALIGNED : Alignment.ALL_ALIGNED;
    }

    /** Divides a call among the threads that so many multiprocessors run at once. */
    public StripGrid gridFor(Call call, int multiprocessors) {
        Area inside = inside(call);
        int left = Math.max(inside.x(), alignedColumn(call, inside.x()));
        int columns = (int) Math.max(0, inside.right() - left) / shape.pixels();
        int rows = columns == 0 ? 0 : inside.height() / shape.rows();
        long patch = (long) shape.pixels() * shape.rows();
        long frame = (long) call.output().width() * call.output().height() - patch * columns * rows;

        // A thread's pixels are half in patches and half in the frame, at most.
        int mostPixels = (1 << AccumulatorKind.BLOCK_BITS) / shape.threads() / 2;
        // A second round of blocks would repeat a graph's long start and end.
        int mostBlocks = multiprocessors * (isGraph() ? 1 : shape.blocksForEach());
        long strips = Math.max(1, (long) mostBlocks * shape.threads() / Math.max(1, columns));
        int rowsOfStrip = (int) Math.max(1, Math.min(ceilDiv(rows, strips), mostPixels / patch));
        int forPatches = ceilDiv((long) ceilDiv(rows, rowsOfStrip) * columns, shape.threads());
        int forFrame = Math.max(
                ceilDiv(frame, (long) mostPixels * shape.threads()),
                ceilDiv(Math.min(frame, (long) mostBlocks * shape.threads()), shape.threads()));
        int blocks = Math.max(forPatches, forFrame);
        if ((long) blocks * shape.threads() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(task.main().name() + " would measure "
                    + call.output().width() + "x" + call.output().height()
                    + " pixels, which is too many for the GPU at once. Measure it in parts.");
        }
        return new StripGrid(left, inside.y(), columns, rows, rowsOfStrip, blocks);
    }

    /** Returns the pixels around which no window needs its border. */
    private Area inside(Call call) {
        Area inside = call.output().shape().area();
        for (int i = task.firstInputOf(task.scheduled()); i < task.inputCount(); i++) {
            InputKind input = task.input(i);
            if (!input.sampler()) {
                int stage = task.stageOf(i);
                Mask mask =
                        call.pass().steps().get(stage).node().binding().masks().get(i - task.firstInputOf(stage));
                Area extent = Task.inputOf(call, i).extent();
                Reach reach = task.reachAfter(stage).plus(Reach.of(mask));
                int scale = input.format().scale();
                inside = inside.within(new Area(
                        scale * (extent.left() + reach.left()),
                        scale * (extent.top() + reach.up()),
                        scale * (extent.right() - reach.right()),
                        scale * (extent.bottom() - reach.down())));
            }
        }
        return inside.width() > 0 && inside.height() > 0 ? inside : new Area(0, 0, 0, 0);
    }

    /** Returns the first column from this one on at which all that a patch loads is aligned, or -1. */
    private int alignedColumn(Call call, int first) {
        for (int x = first; x < first + shape.pixels(); x++) {
            boolean aligned = true;
            for (int i = 0; task.scheduled() == 0 && i < task.inputCount(); i++) {
                View view = Task.inputOf(call, i);
                int access = PixelFormat.accessFor(shape.pixels() * view.pixelBytes());
                aligned &= !holds(task.input(i))
                        || !task.sourceOf(i).stored()
                        || ((view.offset() + (long) x * view.pixelBytes()) | view.step()) % access == 0;
            }
            if (aligned) {
                return x;
            }
        }
        return -1;
    }
}
