package filtersmith.filters;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class YuvGpuTest extends YuvCases {
    @Override
    protected Device open() {
        return gpu();
    }
}
