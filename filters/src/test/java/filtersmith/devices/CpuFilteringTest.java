package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;
import static filtersmith.devices.TestImages.filtered;
import static filtersmith.devices.TestImages.noise;

import filtersmith.Device;
import filtersmith.Image8uC1;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CpuFilteringTest extends FilteringContract {
    @Override
    protected Device open() {
        return Device.cpu(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 12})
    void anyNumberOfThreadsWritesEveryPixel(int threads) {
        try (Device cpu = Device.cpu(threads)) {
            Image8uC1 row = Image8uC1.from(new byte[] {0, 1, 2, 3, 4, 5, 6}, 7, 1, cpu);
            Image8uC1 result = Image8uC1.allocate(7, 1, cpu);
            AddFilter.of().apply(row, Image8uC1.from(new byte[] {1, 1, 1, 1, 1, 1, 1}, 7, 1, cpu), result);
            assertThat(result.toArray()).isEqualTo(new byte[] {1, 2, 3, 4, 5, 6, 7});

            byte[] large = filtered(BOX, noise(U8, C3, 4099, 131, cpu));
            assertThat(Arrays.mismatch(large, filtered(BOX, noise(U8, C3, 4099, 131, device))))
                    .isEqualTo(-1);
        }
    }
}
