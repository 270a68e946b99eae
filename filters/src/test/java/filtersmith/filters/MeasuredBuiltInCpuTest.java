package filtersmith.filters;

import filtersmith.Device;

final class MeasuredBuiltInCpuTest extends MeasuredBuiltInCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
