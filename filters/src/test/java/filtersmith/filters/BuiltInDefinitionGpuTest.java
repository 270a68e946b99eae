package filtersmith.filters;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class BuiltInDefinitionGpuTest extends DefinitionCases {
    @Override
    protected Device open() {
        return gpu();
    }
}
