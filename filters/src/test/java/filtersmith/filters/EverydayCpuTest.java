package filtersmith.filters;

import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.ImageFilter;

final class EverydayCpuTest extends EverydayCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    @Override
    void compare(ImageFilter filter, Device on, double tolerance) {
        FilterCheck.matchesReference(filter, on, tolerance);
    }
}
