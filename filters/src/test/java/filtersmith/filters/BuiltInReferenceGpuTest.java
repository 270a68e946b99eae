package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class BuiltInReferenceGpuTest extends ReferenceCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @Override
    void compare(ImageFilter filter, double tolerance) {
        Backstage.compareEachVariant((GeneratedFilter) filter, device, tolerance);
    }
}
