package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
@Tag("gpu-quick")
class CudaDeviceMemoryTest extends DeviceMemoryContract {
    @Override
    Device open() {
        try {
            return Device.cuda();
        } catch (DeviceException noGpu) {
            return abort(noGpu.getMessage());
        }
    }

    @Test
    void aNewImageTakesAClosedOnesMemoryAndStillStartsBlack() {
        byte[] white = new byte[1024 * 512];
        Arrays.fill(white, (byte) -1);
        long address;
        try (Image8uC1 first = Image8uC1.from(white, 1024, 512, device)) {
            address = first.address();
        }
        try (Image8uC1 second = Image8uC1.allocate(1024, 512, device);
                Image8uC1 third = Image8uC1.allocate(1024, 512, device)) {
            assertThat(second.address()).isEqualTo(address);
            assertThat(third.address()).isNotEqualTo(address);
            assertThat(second.toArray()).isEqualTo(new byte[white.length]);
        }
    }

    @Test
    void otherLibrariesReachItByItsAddress() {
        assertThat(device.isGpu()).isTrue();
        assertThat(device.freeBytes()).isGreaterThan(0);
        try (DeviceMemory memory = DeviceMemory.allocate(8, device)) {
            memory.copyFrom(ByteBuffer.wrap(new byte[] {1, 2, 3}), 5);
            Image image = memory.image(U8, C1, 5, 3, 3, 1);
            assertThat(image.address()).isEqualTo(memory.address() + 5);
            assertThat(DeviceMemory.of(image).address()).isEqualTo(image.address());
            assertThat(Image8uC1.wrap(image.address(), 3, 3, 1, device).toArray())
                    .isEqualTo(new byte[] {1, 2, 3});
        }
    }
}
