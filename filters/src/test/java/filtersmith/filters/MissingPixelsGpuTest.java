package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
@Tag("gpu-quick")
final class MissingPixelsGpuTest extends MissingPixelsCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }
}
