package filtersmith.objects;

import static filtersmith.PixelType.U8;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
final class ObjectGpuTest extends ObjectCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    /** Many blocks race along the seams only in a large image. */
    @Test
    void hardShapesOverManyTiles() {
        onAllCores(List.of(HardShape.values()), (on, shape) -> {
            double[] samples = shape.samples(1301, 1031);
            PRIMITIVES.forEach(filter -> check(on, filter, samples, U8, 1301, shape));
        });
    }
}
