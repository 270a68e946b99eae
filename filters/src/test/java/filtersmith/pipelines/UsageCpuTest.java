package filtersmith.pipelines;

import filtersmith.Device;

final class UsageCpuTest extends UsageCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
