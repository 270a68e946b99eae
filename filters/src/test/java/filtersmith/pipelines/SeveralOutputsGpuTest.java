package filtersmith.pipelines;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class SeveralOutputsGpuTest extends SeveralOutputsCases {
    @Override
    protected Device open() {
        return Hardware.cudaOrSkip();
    }
}
