package filtersmith.filters;

import filtersmith.Device;

final class GeometryCpuTest extends GeometryCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
