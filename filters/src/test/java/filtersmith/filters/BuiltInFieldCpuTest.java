package filtersmith.filters;

import filtersmith.Device;

final class BuiltInFieldCpuTest extends FieldCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
