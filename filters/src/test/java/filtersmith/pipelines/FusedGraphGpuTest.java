package filtersmith.pipelines;

import static filtersmith.pipelines.Fusions.Kind.ANY;
import static filtersmith.pipelines.Fusions.Kind.BRANCHES;
import static filtersmith.pipelines.Fusions.Kind.SEVERAL_OUTPUTS;
import static filtersmith.pipelines.Fusions.Kind.STAGED_WINDOW;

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
        return Map.of(ANY, 20, BRANCHES, 11, SEVERAL_OUTPUTS, 6, STAGED_WINDOW, 10);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInTilesAndBatches() {
        return Map.of(ANY, 8, BRANCHES, 5, SEVERAL_OUTPUTS, 2, STAGED_WINDOW, 3);
    }

    @Override
    Map<Fusions.Kind, Integer> leastInFramesAndTensors() {
        return Map.of(ANY, 2, BRANCHES, 2);
    }

    @Override
    Map<Fusions.Kind, Integer> leastWithMeasurements() {
        return Map.of(ANY, 2);
    }
}
