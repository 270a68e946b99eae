package filtersmith.objects;

import static filtersmith.PixelType.U8;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs every kernel of the primitives on few enough pixels for compute-sanitizer's racecheck. */
@Tag("gpu")
@Tag("gpu-quick")
final class ObjectQuickGpuTest {
    @Test
    void everyKernelOnFourTiles() {
        try (Device device = cudaOrSkip()) {
            for (HardShape shape : List.of(HardShape.SPIRAL, HardShape.THICK_NOISE)) {
                double[] samples = shape.samples(291, 37);
                ObjectCases.PRIMITIVES.forEach(filter -> ObjectCases.check(device, filter, samples, U8, 291, shape));
            }
        }
    }
}
