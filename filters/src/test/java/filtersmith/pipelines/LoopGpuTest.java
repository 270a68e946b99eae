package filtersmith.pipelines;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class LoopGpuTest extends LoopCases {
    @Override
    protected Device open() {
        return Hardware.cudaOrSkip();
    }
}
