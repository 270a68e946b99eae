package filtersmith.objects;

import filtersmith.Device;

final class ObjectCpuTest extends ObjectCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
