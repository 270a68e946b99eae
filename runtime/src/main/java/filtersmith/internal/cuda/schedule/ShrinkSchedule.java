package filtersmith.internal.cuda.schedule;

import filtersmith.Border;
import filtersmith.Resampling;
import filtersmith.ResamplingAxis;
import filtersmith.Size;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import java.util.List;

/**
 * Small windows and the resampling that follows them, with each sample between them computed once, into shared memory;
 * see shrinking.cuh.
 */
public final class ShrinkSchedule implements Schedule {
    /** Tiny outputs leave most lanes idle. */
    private static final int MOST_SHRINKING = 7;

    /** A kind has the ratio of the areas as the power of two below. The usual ones lie this far above. */
    private static final double USUAL_RATIO = 1.2;

    private static final double GREATEST_RATIO = 2;

    /** The operations that the point operations before the windows may unroll to for one pixel. */
    private static final int MOST_LEAD_IN_OPERATIONS = 80;

    /** Of an output that stands for all of its kind. */
    private static final int SIDE = 1000;

    private final WindowLevel level;
    private final ShrinkShape shape;
    private final ShrinkCost estimate;
    private final double microsecondsOfSteps;
    private final boolean guarded;

    private ShrinkSchedule(
            WindowLevel level, ShrinkShape shape, ShrinkCost estimate, double microsecondsOfSteps, boolean guarded) {
        this.level = level;
        this.shape = shape;
        this.estimate = estimate;
        this.microsecondsOfSteps = microsecondsOfSteps;
        this.guarded = guarded;
    }

    /** Takes a task that is scheduled at its sampler, with stages before that which fit in registers. */
    static List<Schedule> of(Task led) {
        StageKind main = led.main();
        boolean shrinks = main.resamples().size() == 1
                && main.resamples().get(0).real() == Scalar.FLOAT
                && main.shrinking() >= 0
                && main.shrinking() <= MOST_SHRINKING;
        WindowLevel level = shrinks ? WindowLevel.of(led) : null;
        ShrinkShape fastest = level == null ? null : ShrinkShape.of(level);
        if (level == null
                || fastest == null
                || level.task().leadInCost() * level.format().channels() > MOST_LEAD_IN_OPERATIONS) {
            return List.of();
        }
        ShrinkShape shape = layoutAt(level, fastest, GREATEST_RATIO).fits() ? fastest : fastest.withOneAbreast();
        if (!layoutAt(level, shape, GREATEST_RATIO).fits()) {
            return List.of();
        }
        ShrinkCost estimate = new ShrinkCost(level, shape);
        double steps = led.stages().stream()
                .mapToDouble(stage ->
                        Schedule.candidates(Task.alone(stage)).get(0).cost().microseconds())
                .sum();
        return List.of(
                new ShrinkSchedule(level, shape, estimate, steps, false),
                new ShrinkSchedule(level, shape, estimate, steps, true));
    }

    /** Returns the layout for a ratio of the areas that is so many times the least of its kind. */
    private static ShrinkLayout layoutAt(WindowLevel level, ShrinkShape shape, double times) {
        int side = (int) (SIDE * Math.sqrt(Math.scalb(times, level.shrinking())));
        ResamplingAxis axis = Resampling.to(SIDE, SIDE)
                .withMethod(level.resample().method())
                .withAntialiasing(level.resample().antialiased())
                .across(new Size(side, side));
        return new ShrinkLayout(level, shape, axis, axis);
    }

    public WindowLevel level() {
        return level;
    }

    public ShrinkShape shape() {
        return shape;
    }

    /** Returns whether stages are kept from the samples that nothing needs. */
    public boolean guarded() {
        return guarded;
    }

    @Override
    public Task task() {
        return level.task();
    }

    /** The guarded form costs more, so that only a kernel that can fault gets it. */
    @Override
    public Cost cost() {
        ShrinkLayout usual = layoutAt(level, shape, USUAL_RATIO);
        Cost cost = estimate.of(usual.across(), usual.down());
        return guarded ? new Cost(cost.ofPixel() + 1, cost.bytes(), cost.launches()) : cost;
    }

    /** A box or a letterbox may have another ratio than the sizes tell. */
    @Override
    public boolean suits(Pass pass) {
        ShrinkLayout layout = layoutOf(pass);
        return hasOneBorder(pass)
                && layout.fits()
                && estimate.of(layout.across(), layout.down()).microseconds() <= microsecondsOfSteps;
    }

    /** The windows share their cells beyond the edges. */
    private boolean hasOneBorder(Pass pass) {
        int first = task().stageOf(level.input());
        Border border = pass.steps().get(first).node().binding().border();
        for (int stage = first + 1; stage < level.sampler(); stage++) {
            if (task().stages().get(stage).hasNeighbours()
                    && !pass.steps().get(stage).node().binding().border().equals(border)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean speculates(Call call) {
        return !guarded;
    }

    private ShrinkLayout layoutOf(Pass pass) {
        KernelNode node = pass.steps().get(level.sampler()).node();
        Resampling how = node.binding().resampling(level.resample().source());
        Shape picture = node.inputs().get(0).shape();
        Size size = new Size(picture.width(), picture.height());
        return new ShrinkLayout(level, shape, how.across(size), how.down(size));
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return task().scheduled() == 0 && alignedColumn(call) < 0 ? Alignment.NONE_ALIGNED : Alignment.ALL_ALIGNED;
    }

    /** Returns the first column from which a stored image's tiles are aligned, or -1. */
    public int alignedColumn(Call call) {
        View view = Task.inputOf(call, level.input());
        int access = PixelFormat.accessFor(shape.pixels() * view.pixelBytes());
        for (int x = 0; task().scheduled() == 0 && x < shape.pixels(); x++) {
            if (((view.offset() + (long) x * view.pixelBytes()) | view.step()) % access == 0) {
                return x;
            }
        }
        return -1;
    }
}
