package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.Refusals.assertRefused;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What raw memory does on every device. */
abstract class DeviceMemoryContract {
    Device device;

    abstract Device open();

    @BeforeEach
    final void openDevice() {
        device = open();
    }

    @AfterEach
    final void closeDevice() {
        if (device != null) {
            device.close();
        }
    }

    private static byte[] contentOf(DeviceMemory memory) {
        byte[] bytes = new byte[(int) memory.bytes()];
        memory.copyTo(ByteBuffer.wrap(bytes), 0);
        return bytes;
    }

    @Test
    final void itStartsAsZerosAndCopiesBytesAsTheyAre() {
        // The second round may get the first one's memory back.
        for (int round = 0; round < 2; round++) {
            try (DeviceMemory memory = DeviceMemory.allocate(5, device)) {
                assertThat(memory.device()).isSameInstanceAs(device);
                assertThat(contentOf(memory)).isEqualTo(new byte[5]);
                ByteBuffer source = ByteBuffer.allocateDirect(4)
                        .put(new byte[] {9, 1, 2, 3})
                        .position(1);
                memory.copyFrom(source, 2);
                assertThat(source.position()).isEqualTo(1);
                assertThat(contentOf(memory)).isEqualTo(new byte[] {0, 0, 1, 2, 3});
                memory.copyTo(source.position(2), 3);
                assertThat(source.position()).isEqualTo(2);
                assertThat(source.clear()).isEqualTo(ByteBuffer.wrap(new byte[] {9, 1, 2, 3}));
            }
        }
        assertThat(contentOf(DeviceMemory.allocate(0, device))).isEmpty();
    }

    @Test
    final void itsImagesShareItsBytesInLittleEndianOrder() {
        DeviceMemory memory = DeviceMemory.allocate(8, device);
        ((Image16uC1) memory.image(U16, C1, 2, 4, 1, 2)).copyFrom(new short[] {0x0102, 0x0304});
        assertThat(contentOf(memory)).isEqualTo(new byte[] {0, 0, 2, 1, 0, 0, 4, 3});
        assertThat(HostImages.ints(memory.image(U8, C1, 3, 3, 2, 2))).isEqualTo(new int[] {1, 0, 4, 3});
    }

    @Test
    final void aRegionsMemoryRunsFromItsFirstPixelToItsLast() {
        Image8uC1 image = Image8uC1.from(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9}, 3, 3, device);
        DeviceMemory memory = DeviceMemory.of(image.roi(1, 0, 2, 3));
        assertThat(memory.bytes()).isEqualTo(2 * image.step() + 2);
        assertThat(HostImages.ints(memory.image(U8, C1, 0, 2 * image.step(), 2, 2)))
                .isEqualTo(new int[] {2, 3, 8, 9});
        assertThat(memory.isAligned(U16, 0, 2)).isFalse();
        assertThat(memory.isAligned(U16, 1, 2)).isTrue();
        memory.close();
        assertThat(memory.isOpen()).isTrue();
        image.close();
        assertThat(memory.isOpen()).isFalse();
    }

    @Test
    final void whatLeavesItOrIsMisalignedIsRefused() {
        DeviceMemory memory = DeviceMemory.allocate(16, device);
        assertRefused(() -> DeviceMemory.allocate(-1, device), "-1");
        assertRefused(DeviceException.class, () -> DeviceMemory.allocate(1L << 50, device), "bytes");
        assertRefused(() -> memory.image(U8, C1, 1, 4, 4, 4), "16 bytes at byte 1");
        assertRefused(() -> memory.image(U8, C1, -1, 4, 1, 1), "byte -1");
        assertRefused(() -> memory.image(U8, C1, 0, 0, 1, 1), "positive step");
        assertRefused(() -> memory.image(U8, C1, 0, Long.MAX_VALUE, 1, 3), "step");
        assertRefused(() -> memory.image(F32, C1, 2, 4, 1, 1), "multiples");
        assertRefused(() -> memory.image(F32, C1, 0, 6, 1, 2), "multiples");
        assertRefused(() -> memory.copyFrom(ByteBuffer.allocate(2), 15), "2 bytes at byte 15");
        assertRefused(() -> memory.copyTo(ByteBuffer.allocate(2), Long.MAX_VALUE), "of 16");
        assertRefused(() -> memory.copyTo(ByteBuffer.allocate(2).asReadOnlyBuffer(), 0), "read-only");
    }

    @Test
    final void closingItOrItsDeviceEndsItsImages() {
        DeviceMemory memory = DeviceMemory.allocate(4, device);
        Image image = memory.image(U8, C1, 0, 2, 2, 2);
        image.close();
        assertThat(HostImages.bytes(image)).isEqualTo(new byte[4]);
        memory.close();
        memory.close();
        assertRefused(IllegalStateException.class, () -> HostImages.bytes(image), "closed");
        assertRefused(IllegalStateException.class, () -> contentOf(memory), "closed");

        DeviceMemory forgotten = DeviceMemory.allocate(4, device);
        device.close();
        assertThat(forgotten.isOpen()).isFalse();
    }
}
