package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
@Tag("gpu-quick")
final class ResizeGpuTest extends ResizeCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @Override
    List<Variant> variants() {
        return someVariants();
    }
}
