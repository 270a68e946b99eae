package filtersmith.filters;

import filtersmith.Device;

final class ExtremeValueCpuTest extends ExtremeValueCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
