package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class MeasuredBuiltInGpuTest extends MeasuredBuiltInCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }
}
