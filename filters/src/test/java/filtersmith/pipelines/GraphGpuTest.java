package filtersmith.pipelines;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
@Tag("gpu-quick")
final class GraphGpuTest extends GraphCases {
    @Override
    protected Device open() {
        return Hardware.cudaOrSkip();
    }
}
