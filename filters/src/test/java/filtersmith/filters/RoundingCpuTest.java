package filtersmith.filters;

import filtersmith.Device;

final class RoundingCpuTest extends RoundingCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
