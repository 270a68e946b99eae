package filtersmith.pipelines;

import filtersmith.Device;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class StreamGpuTest extends StreamCases {
    @Override
    Device open() {
        return Hardware.cudaOrSkip();
    }

    @Override
    int usualCount() {
        return 3;
    }
}
