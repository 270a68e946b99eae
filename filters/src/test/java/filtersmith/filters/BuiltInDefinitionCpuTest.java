package filtersmith.filters;

import filtersmith.Device;

final class BuiltInDefinitionCpuTest extends DefinitionCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
