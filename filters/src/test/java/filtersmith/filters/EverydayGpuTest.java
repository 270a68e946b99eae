package filtersmith.filters;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class EverydayGpuTest extends EverydayCases {
    @Override
    protected Device open() {
        return gpu();
    }
}
