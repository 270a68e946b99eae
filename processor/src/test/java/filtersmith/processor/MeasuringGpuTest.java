package filtersmith.processor;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
class MeasuringGpuTest extends MeasuringChecks {
    @Override
    Device open() {
        return Cuda.device();
    }
}
