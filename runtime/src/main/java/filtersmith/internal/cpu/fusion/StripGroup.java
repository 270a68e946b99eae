package filtersmith.internal.cpu.fusion;

import filtersmith.Size;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.graph.Area;
import filtersmith.spi.Reduction;

/** Several steps that run together. */
record StripGroup(Wiring<RowStepKind> wiring, Halos halos) implements Group {
    /** A resize with more would keep most of a picture in its ring. */
    private static final int MOST_TAPS = 256;

    /** Wrapped rows continue beyond the image's edge, which must be the same for all steps. */
    @Override
    public boolean suits(Pass pass) {
        int last = wiring.steps() - 1;
        if (resizes()) {
            Pass.Step resize = pass.steps().get(last);
            Size size = resize.node().inputs().get(0).shape().size();
            Reduction reduction = resize.node().kernel().reductions().get(0);
            if (resize.node().binding().resampling(reduction).down(size).mostTaps() > MOST_TAPS) {
                return false;
            }
        }
        Area first = pass.steps().get(0).area();
        return !halos.wraps()
                || pass.steps().stream()
                        .limit(resizes() ? last : last + 1)
                        .allMatch(step -> step.area().equals(first));
    }

    /** Returns whether the last step resizes what the others compute. */
    boolean resizes() {
        return wiring.grids() > 1;
    }

    /** Returns the step that another reads, or -1 for a stored image. */
    int producer(int step, int parameter) {
        int source = wiring.source(step, parameter);
        return wiring.isInput(source) ? -1 : wiring.stepOf(source);
    }
}
