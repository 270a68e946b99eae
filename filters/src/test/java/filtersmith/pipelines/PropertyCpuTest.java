package filtersmith.pipelines;

import filtersmith.Device;

final class PropertyCpuTest extends PropertyCases {
    @Override
    Device open() {
        return Device.cpu(1);
    }

    @Override
    int usualCount() {
        return 240;
    }
}
