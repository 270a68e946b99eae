package filtersmith.pipelines;

import static filtersmith.pipelines.Fusions.Kind.ANY;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import java.util.Map;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class FusedGraphGpuTest extends FusedGraphCases {
    @Override
    Device open() {
        return Hardware.cudaOrSkip();
    }

    @Override
    int usualCount() {
        return 32;
    }

    @Override
    Map<Fusions.Kind, Integer> leastInOnePiece() {
        return Map.of(ANY, 2);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInTilesAndBatches() {
        return Map.of(ANY, 2);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInFramesAndTensors() {
        return Map.of(ANY, 2);
    }

    @Override
    Map<Fusions.Kind, Integer> leastWithMeasurements() {
        return Map.of();
    }
}
