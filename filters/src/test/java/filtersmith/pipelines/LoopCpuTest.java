package filtersmith.pipelines;

import filtersmith.Device;

final class LoopCpuTest extends LoopCases {
    @Override
    protected Device open() {
        return Device.cpu(2);
    }
}
