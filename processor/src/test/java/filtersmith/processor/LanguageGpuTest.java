package filtersmith.processor;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
class LanguageGpuTest extends LanguageChecks {
    @Override
    Device open() {
        return Cuda.device();
    }
}
