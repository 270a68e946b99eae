package filtersmith.pipelines;

import filtersmith.Device;
import java.util.Map;

final class FusedGraphCpuTest extends FusedGraphCases {
    @Override
    Device open() {
        return Device.cpu(2);
    }

    @Override
    int usualCount() {
        return 112;
    }

    @Override
    Map<Fusions.Kind, Integer> leastInOnePiece() {
        return Map.of(
                Fusions.Kind.ANY,
                60,
                Fusions.Kind.BRANCHES,
                35,
                Fusions.Kind.SEVERAL_OUTPUTS,
                20,
                Fusions.Kind.STAGED_WINDOW,
                50);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInTilesAndBatches() {
        return Map.of(Fusions.Kind.ANY, 30, Fusions.Kind.BRANCHES, 15, Fusions.Kind.STAGED_WINDOW, 25);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInFramesAndTensors() {
        return Map.of(Fusions.Kind.ANY, 8, Fusions.Kind.STAGED_WINDOW, 5);
    }

    @Override
    Map<Fusions.Kind, Integer> leastWithMeasurements() {
        return Map.of(Fusions.Kind.MEASUREMENT, 10);
    }
}
