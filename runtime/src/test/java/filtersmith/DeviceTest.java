package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DeviceTest {
    @Test
    void withoutCudaTheCpuIsChosenAndOneShortMessageSaysWhy() {
        try (Device best = Device.best()) {
            assumeTrue(best.name().equals("cpu"), "This machine has CUDA.");
            String message = assertThrows(DeviceException.class, Device::cuda).getMessage();
            assertThat(message).containsMatch("libcuda|nvcuda|NVRTC|GPU|driver");
            assertThat(message.length()).isLessThan(400);
            assertRefused(DeviceException.class, () -> Device.cudaOnStream(0, 0), message);
            assertThat(best.description()).contains(message);
            assertThat(Image8uC1.from(new byte[] {5}, 1, 1, best).toArray()).isEqualTo(new byte[] {5});
        }
    }

    @Test
    void impossibleDevicesAreRefused() {
        assertRefused(() -> Device.cpu(0), "1 thread or more");
        assertRefused(() -> Device.cuda(-1), "no GPU -1");
    }

    @Test
    void bordersAreValues() {
        assertThat(Border.constant(1, 2, 3)).isEqualTo(Border.constant(1, 2, 3));
        assertThat(Border.constant(1)).isNotEqualTo(Border.constant(2));
        assertThat(Border.constant(1, 2, 3).toString()).isEqualTo("constant(1.0, 2.0, 3.0)");
        assertRefused(Border::constant, "0 values");
    }

    /** Tests with this tag run a second time, with the module. */
    @Test
    @Tag("vector-api")
    void theCpuUsesTheVectorApiExactlyIfItsModuleIsThere() {
        try (Device cpu = Device.cpu()) {
            assertThat(cpu.description().endsWith("with the Vector API"))
                    .isEqualTo(ModuleLayer.boot()
                            .findModule("jdk.incubator.vector")
                            .isPresent());
        }
    }
}
