package filtersmith.internal.cuda.driver;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.DeviceException;
import org.junit.jupiter.api.Test;

class OldHardwareTest {
    @Test
    void aGpuBeforeTuringIsRefusedByName() {
        new GpuModel(0, "Tesla T4", 75, 16L << 30, true, 40).requireRecent();
        assertThat(assertThrows(
                        DeviceException.class, new GpuModel(1, "Tesla V100", 70, 16L << 30, true, 80)::requireRecent))
                .hasMessageThat()
                .isEqualTo(
                        "GPU 1, Tesla V100 (compute capability 7.0, 16384 MiB), is too old: filtersmith needs compute"
                                + " capability 7.5 (Turing, 2018) or later. Use a newer GPU, or the CPU.");
    }

    @Test
    void aDriverBeforeCuda12IsRefusedByVersion() {
        Driver.requireRecent(12_000);
        assertThat(assertThrows(DeviceException.class, () -> Driver.requireRecent(11_080)))
                .hasMessageThat()
                .contains("only CUDA 11.8, and filtersmith needs 12.0. Install driver 525");
    }
}
