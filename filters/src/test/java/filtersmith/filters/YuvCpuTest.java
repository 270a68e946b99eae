package filtersmith.filters;

import filtersmith.Device;

final class YuvCpuTest extends YuvCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
