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
        return Map.of();
    }

    @Override
    Map<Fusions.Kind, Integer> leastInTilesAndBatches() {
        return Map.of();
    }

    @Override
    Map<Fusions.Kind, Integer> leastInFramesAndTensors() {
        return Map.of();
    }

    @Override
    Map<Fusions.Kind, Integer> leastWithMeasurements() {
        return Map.of();
    }
}
