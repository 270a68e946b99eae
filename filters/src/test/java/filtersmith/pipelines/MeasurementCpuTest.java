package filtersmith.pipelines;

import filtersmith.Device;

final class MeasurementCpuTest extends MeasurementCases {
    @Override
    Device open() {
        return Device.cpu(2);
    }
}
