package filtersmith.filters;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class BuiltInFieldGpuTest extends FieldCases {
    @Override
    protected Device open() {
        return gpu();
    }
}
