package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Wiring;
import filtersmith.internal.cpu.fusion.RowStepKind.Input;
import filtersmith.internal.cpu.fusion.RowStepKind.Role;
import filtersmith.internal.cpu.fusion.RowStepKind.Samples;
import filtersmith.internal.cpu.strip.Route;

/**
 * The time that a group takes for a pixel, in vectorised operations, of which a core does some twenty in a nanosecond.
 * Joining saves the stores and loads between steps. It costs the halo around each tile, and the quicker ways of loading
 * and storing that only a lone step has.
 */
final class GroupCost {
    /** A group must promise to save this share of what it still spends on loads and stores. */
    private static final double MARGIN = 1.1;

    /** The bytes of all rings, for one column, beyond which the rows of a strip leave the caches. */
    private static final int MOST_RING_BYTES = 4096;

    private GroupCost() {}

    static double of(Wiring<RowStepKind> group) {
        return group.steps() == 1 ? alone(group.kind(0)) : canJoin(group) ? joined(group) : Double.POSITIVE_INFINITY;
    }

    private static double alone(RowStepKind step) {
        boolean isInterleaved = step.route() == Route.LANES || step.route() == Route.FLOATING;
        double cost = step.work() + (step.role() == Role.MEASURES ? 0 : store(step.result(), isInterleaved));
        for (Input input : step.inputs()) {
            cost += load(input.samples(), isInterleaved);
        }
        return cost;
    }

    private static boolean canJoin(Wiring<RowStepKind> group) {
        boolean resizes = false;
        for (int step = 0; step < group.steps(); step++) {
            RowStepKind kind = group.kind(step);
            boolean isRead = !group.readers(group.valueOf(step)).isEmpty();
            if (!kind.joins() || (isRead && kind.role() == Role.KEEPS_ALPHA)) {
                return false;
            }
            for (int i = 0; i < group.parameters(step); i++) {
                if (!group.isInput(group.source(step, i))) {
                    if (!kind.inputs().get(i).takesRing() || (kind.role() == Role.RESIZES && isRead)) {
                        return false;
                    }
                    resizes |= kind.role() == Role.RESIZES;
                }
            }
        }
        return resizes ? group.grids() == 2 && group.outputs().size() == 1 : group.grids() == 1;
    }

    private static double joined(Wiring<RowStepKind> group) {
        Halos halos = Halos.of(group);
        int tileRows = group.kind(0).tileRows();
        double cost = 0;
        long ringBytes = 0;
        for (int step = 0; step < group.steps(); step++) {
            RowStepKind kind = group.kind(step);
            double moves = group.isOutput(step) && kind.role() != Role.MEASURES ? store(kind.result(), false) : 0;
            for (int i = 0; i < group.parameters(step); i++) {
                Samples samples = kind.inputs().get(i).samples();
                moves += group.isInput(group.source(step, i)) ? load(samples, false) : samples.channels();
            }
            if (halos.capacity(step) > 0) {
                Samples result = kind.result();
                moves += result.channels() * (result.type().isInteger() ? 6 : 2);
                ringBytes += (long) halos.capacity(step)
                        * result.channels()
                        * Math.max(4, result.type().bytes());
            }
            double again = (tileRows == 0 ? 0 : (double) halos.rows(step) / tileRows)
                    + (kind.isWide() ? (double) halos.columns(step) / GroupTiling.NARROWEST_STRIP : 0);
            cost += (kind.work() + MARGIN * moves) * (1 + again);
        }
        return ringBytes <= MOST_RING_BYTES ? cost : Double.POSITIVE_INFINITY;
    }

    /** One floating channel is a bulk copy. Other channels are picked out sample by sample, unless they stay together. */
    private static double load(Samples samples, boolean isInterleaved) {
        return samples.channels() * (samples.type().bytes() + (movesInBulk(samples, isInterleaved) ? 4 : 10));
    }

    private static double store(Samples samples, boolean isInterleaved) {
        return samples.channels() * (2 * samples.type().bytes() + (movesInBulk(samples, isInterleaved) ? 7 : 14));
    }

    private static boolean movesInBulk(Samples samples, boolean isInterleaved) {
        return isInterleaved || (samples.channels() == 1 && !samples.type().isInteger());
    }
}
