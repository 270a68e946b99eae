package filtersmith.pipelines;

import filtersmith.Device;

final class TimeCpuTest extends TimeCases {
    @Override
    protected Device open() {
        return Device.cpu(2);
    }
}
