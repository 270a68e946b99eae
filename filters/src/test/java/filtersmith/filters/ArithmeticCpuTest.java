package filtersmith.filters;

import filtersmith.Device;

final class ArithmeticCpuTest extends ArithmeticCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
