package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.KernelTraits;

/** Reductions over large masks; see runs.cuh. One kernel serves every size of a kind, so a slider does not compile. */
public record RunSchedule(Task task, RunShape shape) implements Schedule {
    /** A body reads each sample through the border. */
    private static final int READ = 14;

    private static final int LARGE_REDUCTION = 30;

    @Override
    public double cost() {
        double cost = SampleCost.ofBodies(task, READ);
        for (ReductionKind reduction : task.main().reductions()) {
            cost += reduction.isLarge() ? LARGE_REDUCTION * task.output().channels() : SampleCost.of(task, reduction, READ);
        }
        return cost;
    }

    @Override
    public Alignment alignmentOf(Call call) {
        for (int i = 0; i < shape.routes().size(); i++) {
            RunShape.Route route = shape.routes().get(i);
            if (route.firstPass() instanceof ColumnPass pass
                    && (task.scheduled() > 0
                            || pass.lead(
                                            call.inputs().get(route.input()),
                                            task.masksOf(call).get(route.input()))
                                    < 0)) {
                return Alignment.NONE_ALIGNED;
            }
        }
        return Alignment.ALL_ALIGNED;
    }

    public boolean unrollsBody() {
        KernelTraits traits = task.main().traits();
        long operations = (traits.cost() + task.addedSampleCost() + 10L)
                * shape.pixels()
                * shape.rows()
                * task.output().channels();
        return operations <= PixelSchedule.MOST_UNROLLED
                && traits.costPerCell() == 0
                && task.main().reductions().stream().allMatch(ReductionKind::isLarge);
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
