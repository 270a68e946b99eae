package filtersmith.internal.pipeline;

import filtersmith.spi.InputDefinition.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Steps that a tile can go through in one visit to a device. Errors from the tile's false edges creep inwards by each
 * step's reach, and so stay within the halo.
 */
final class Stretch {
    private final Pipeline pipeline;
    private final Halo laterHalo;

    private Stretch(List<Step> steps) {
        pipeline = new Pipeline(steps);
        Halo halo = steps.stream().skip(1).map(step -> step.haloOf(0)).reduce(Halo.NONE, Halo::plus);
        // Even, so that a tile starts on a whole pixel of a half-size input.
        laterHalo = new Halo(halo.columns() + halo.columns() % 2, halo.rows() + halo.rows() % 2, false);
    }

    /** Starts a new stretch at each step that may read far from its pixel, since it needs the whole result before it. */
    static List<Stretch> divide(List<Step> steps) {
        List<Stretch> stretches = new ArrayList<>();
        for (int first = 0, end = 1; end <= steps.size(); end++) {
            if (end == steps.size() || steps.get(end - 1).has(Kind.SAMPLER) || !isLocal(steps.get(end))) {
                stretches.add(new Stretch(steps.subList(first, end)));
                first = end;
            }
        }
        return stretches;
    }

    private static boolean isLocal(Step step) {
        return step.kindOf(0) == Kind.WINDOW && !step.haloOf(0).wraps();
    }

    Pipeline pipeline() {
        return pipeline;
    }

    Step first() {
        return pipeline.steps().get(0);
    }

    /** Returns how much more than a tile the first step must compute. */
    Halo laterHalo() {
        return laterHalo;
    }
}
