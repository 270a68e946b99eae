package filtersmith.pipelines;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class TimeGpuTest extends TimeCases {
    @Override
    protected Device open() {
        return Hardware.cudaOrSkip();
    }
}
