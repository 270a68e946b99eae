package filtersmith.pipelines;

import filtersmith.Device;

final class StreamCpuTest extends StreamCases {
    @Override
    Device open() {
        return Device.cpu(2);
    }

    @Override
    int usualCount() {
        return 24;
    }
}
