package filtersmith.filters;

import filtersmith.Device;

final class EverydayCpuTest extends EverydayCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
