package filtersmith.pipelines;

import filtersmith.Device;

final class UsageCpuTest extends UsageCases {
    @Override
    Device open() {
        return Device.cpu();
    }
}
