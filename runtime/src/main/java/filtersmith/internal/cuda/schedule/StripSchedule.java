package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A measuring kernel whose threads each walk a column of patches; see strips.cuh. */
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

    static StripSchedule inMemory(Task task) {
        return new StripSchedule(task, PatchShape.inMemory(task));
    }

    @Override
    public Cost cost() {
        if (shape.held()) {
            return new TileSchedule(
                            task, new TileShape(shape.pixels() * task.output().channels(), shape.rows(), false))
                    .cost();
        }
        return Cost.of(task, SampleCost.inStep(task, READ, 1) / SampleCost.unshared(task.main()) + PLACE);
    }

    public SharedTally tally() {
        return SharedTally.of(task.main(), shape.threads(), SharedTally.MOST_BYTES);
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
        int mostBlocks = multiprocessors * shape.blocksForEach();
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
        List<Mask> masks = task.masksOf(call);
        for (int i = 0; i < masks.size(); i++) {
            InputKind input = task.main().inputs().get(i);
            if (!input.sampler()) {
                Area extent = Task.inputOf(call, task.firstInputOf(task.scheduled()) + i)
                        .extent();
                Reach reach = Reach.of(masks.get(i));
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
            for (int i = 0; task.scheduled() == 0 && i < task.firstInputOf(1); i++) {
                View view = Task.inputOf(call, i);
                int access = PixelFormat.accessFor(shape.pixels() * view.pixelBytes());
                aligned &= !holds(task.main().inputs().get(i))
                        || ((view.offset() + (long) x * view.pixelBytes()) | view.step()) % access == 0;
            }
            if (aligned) {
                return x;
            }
        }
        return -1;
    }
}
