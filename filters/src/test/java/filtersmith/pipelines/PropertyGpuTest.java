package filtersmith.pipelines;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class PropertyGpuTest extends PropertyCases {
    @Override
    Device open() {
        return Hardware.cudaOrSkip();
    }

    /** Each costs a few kernels. */
    @Override
    int usualCount() {
        return 72;
    }
}
