package filtersmith.filters;

import filtersmith.Device;

final class BuiltInReferenceCpuTest extends ReferenceCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }
}
