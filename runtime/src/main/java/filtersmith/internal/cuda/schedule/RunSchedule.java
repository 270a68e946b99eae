package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.KernelTraits;
import java.util.List;

/** Reductions over large masks; see runs.cuh. One kernel serves every size of a kind, so a slider does not compile. */
public record RunSchedule(Task task, RunShape shape) implements Schedule {
    /** A body reads each sample through the border. */
    private static final int READ = 14;

    private static final int SAMPLE_OPERATIONS = 10;

    /** Stands for a mask whose size is left to the launch. */
    private static final int USUAL_SIDE = 15;

    @Override
    public Cost cost() {
        // Other schedules compete for a body that reads many cells, and they know only the usual size.
        boolean onlyReduces =
                task.main().traits().reads() <= task.main().inputs().size();
        List<Mask> masks = task.main().inputs().stream()
                .map(input -> onlyReduces ? input.bound() : input.reach())
                .map(reach -> reach.equals(Reach.UNKNOWN)
                        ? Mask.square(USUAL_SIDE)
                        : Mask.rectangle(reach.width(), reach.height()))
                .toList();
        double cost = SampleCost.ofBodies(task, READ)
                + shape.cost(masks) * task.output().channels();
        for (ReductionKind reduction : task.main().reductions()) {
            cost += reduction.isLarge() ? 0 : SampleCost.of(task, reduction, READ);
        }
        return Cost.of(task, cost);
    }

    @Override
    public Alignment alignmentOf(Call call) {
        for (int i = 0; i < shape.routes().size(); i++) {
            RunShape.Route route = shape.routes().get(i);
            if (route.method() instanceof ColumnPass pass
                    && (task.scheduled() > 0
                            || pass.lead(
                                            Task.inputOf(call, route.input()),
                                            task.masksOf(call).get(route.input()))
                                    < 0)) {
                return Alignment.NONE_ALIGNED;
            }
        }
        return Alignment.ALL_ALIGNED;
    }

    /** Returns how a measuring kernel uses shared memory, once its reductions are done with that. */
    public SharedTally tally() {
        return SharedTally.brief(task, RunShape.THREADS);
    }

    /** Returns the rows of a run for whose samples the kernel's code is repeated: all, one or none. */
    public int unrolledRows() {
        KernelTraits traits = task.main().traits();
        long rowOperations = (traits.cost()
                        + task.addedSampleCost()
                        + task.main().addCost()
                        + SAMPLE_OPERATIONS
                        + (long) READ * farReads())
                * shape.pixels()
                * task.output().channels();
        if (rowOperations > StepShape.MOST_OPERATIONS
                || traits.costPerCell() > 0
                || !task.main().reductions().stream().allMatch(ReductionKind::isLarge)) {
            return 0;
        }
        return rowOperations * shape.rows() <= StepShape.MOST_OPERATIONS ? shape.rows() : 1;
    }

    /** Returns whether a run keeps its own pixels of this input in registers, for a kernel's {@code at(0, 0)}. */
    public boolean holdsPixelsOf(int number) {
        InputKind input = task.input(number);
        int stage = task.stageOf(number);
        return unrolledRows() > 0
                && (stage == task.scheduled()
                        ? task.main().traits().reads() > 0
                        : task.sourceOf(number).stored())
                && shape.pixels() * input.format().pixelBytes() % Integer.BYTES == 0
                && !input.sampler()
                && !input.computed()
                && !input.format().halfSize();
    }

    /** Guesses that a kernel reads each input's own pixel, which is the usual use of a read beside a reduction. */
    private int farReads() {
        return Math.max(0, task.main().traits().reads() - task.main().inputs().size());
    }

    /** Returns whether sums round by where the runs start, which therefore must not depend on the output's address. */
    public boolean roundsByRun() {
        return shape.slides()
                && task.main().reductions().stream()
                        .anyMatch(each -> each.isFold() && !each.isExtreme() && !each.isIntegerSum());
    }

    /** Returns how many pixels before its first the output is aligned. */
    public int lead(View output) {
        int lowBits = PixelFormat.accessFor(shape.pixels() * output.pixelBytes()) - 1;
        for (int lead = 0; lead < shape.pixels(); lead++) {
            if (((output.offset() - (long) lead * output.pixelBytes()) & lowBits) == 0) {
                return lead;
            }
        }
        return 0;
    }
}
