package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
@Tag("gpu-quick")
final class RoundingGpuTest extends RoundingCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }
}
