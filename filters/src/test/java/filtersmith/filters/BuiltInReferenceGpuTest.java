package filtersmith.filters;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class BuiltInReferenceGpuTest extends ReferenceCases {
    @Override
    protected Device open() {
        return gpu();
    }
}
