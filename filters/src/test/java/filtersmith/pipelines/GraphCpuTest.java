package filtersmith.pipelines;

import filtersmith.Device;

final class GraphCpuTest extends GraphCases {
    @Override
    protected Device open() {
        return Device.cpu(2);
    }
}
