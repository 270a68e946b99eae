package filtersmith.pipelines;

import static filtersmith.pipelines.Fusions.Kind.ANY;
import static filtersmith.pipelines.Fusions.Kind.BRANCHES;
import static filtersmith.pipelines.Fusions.Kind.MEASUREMENT;
import static filtersmith.pipelines.Fusions.Kind.SAMPLER;
import static filtersmith.pipelines.Fusions.Kind.SEVERAL_OUTPUTS;
import static filtersmith.pipelines.Fusions.Kind.STAGED_WINDOW;

import filtersmith.Backstage;
import filtersmith.Device;
import java.util.Map;

/** Tests the engine with groups of every shape, also those that no real back end would choose. */
final class FusedGraphEagerTest extends FusedGraphCases {
    @Override
    Device open() {
        return Backstage.device(new EagerBackend());
    }

    @Override
    int usualCount() {
        return 48;
    }

    @Override
    Map<Fusions.Kind, Integer> leastInOnePiece() {
        return Map.of(ANY, 40, BRANCHES, 25, SEVERAL_OUTPUTS, 25, STAGED_WINDOW, 35, SAMPLER, 4);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInTilesAndBatches() {
        return Map.of(ANY, 18, BRANCHES, 7, SEVERAL_OUTPUTS, 5, STAGED_WINDOW, 15);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInFramesAndTensors() {
        return Map.of(BRANCHES, 3, SEVERAL_OUTPUTS, 1);
    }

    @Override
    Map<Fusions.Kind, Integer> leastWithMeasurements() {
        return Map.of(MEASUREMENT, 6, SEVERAL_OUTPUTS, 6);
    }
}
