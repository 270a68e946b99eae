package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.ArrayList;
import java.util.List;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
@Tag("gpu-quick")
class CudaImageTest extends ImageContract {
    private static final int SIDE_OF_A_GIBIBYTE = 1 << 15;

    @Override
    Device open() {
        try {
            return Device.cuda();
        } catch (DeviceException noGpu) {
            return abort(noGpu.getMessage());
        }
    }

    @Test
    @Tag("gpu-alone")
    void aFullGpuGivesTheSizesStaysUsableAndTakesForgottenImagesBack() {
        Image8uC1 small = Image8uC1.allocate(2, 1, device);
        List<Image> hoard = new ArrayList<>();
        DeviceException full = assertThrows(DeviceException.class, () -> {
            while (true) {
                hoard.add(twoGibibytes());
            }
        });
        assertThat(full).hasMessageThat().containsMatch("32768x32768 16uC1.*2147483648 bytes.* \\d+ of \\d+ are free");
        small.copyFrom(new byte[] {1, 2});
        assertThat(small.toArray()).isEqualTo(new byte[] {1, 2});

        assertThat(hoard).isNotEmpty();
        hoard.clear();
        assertThat(twoGibibytes().roi(9, 30_000, 1, 1).toArray()).isEqualTo(new short[] {0});
    }

    private Image16uC1 twoGibibytes() {
        return Image16uC1.allocate(SIDE_OF_A_GIBIBYTE, SIDE_OF_A_GIBIBYTE, device);
    }

    @Test
    void aWrappedPointerSharesPixelsAndOwnsNothing() {
        try (Image8uC3 owner = Image8uC3.from(noise(9 * 7 * 3), 9, 7, device)) {
            Image8uC3 region = owner.roi(1, 2, 5, 3);
            assertThat(region.address()).isEqualTo(owner.address() + 2 * owner.step() + 3);
            Image8uC3 wrapped = Image8uC3.wrap(region.address(), region.step(), 5, 3, device);
            assertThat(wrapped.address()).isEqualTo(region.address());
            assertThat(wrapped.toArray()).isEqualTo(region.toArray());

            byte[] content = noise(5 * 3 * 3);
            wrapped.copyFrom(content);
            wrapped.close();
            assertRefused(IllegalStateException.class, wrapped::toArray, "closed");
            assertRefused(IllegalStateException.class, wrapped::address, "closed");
            assertThat(region.toArray()).isEqualTo(content);
        }
    }

    @Test
    void oddStepsAndAliasesCopyRightly() {
        byte[] content = noise(4000);
        try (Image8uC1 line = Image8uC1.from(content, 4000, 1, device)) {
            Image source = Image8uC1.wrap(line.address() + 1, 37, 33, 100, device);
            source.copyTo(Image8uC1.wrap(line.address() + 300, 35, 33, 100, device));
            byte[] expected = content.clone();
            for (int y = 0; y < 100; y++) {
                System.arraycopy(content, 1 + 37 * y, expected, 300 + 35 * y, 33);
            }
            assertThat(line.toArray()).isEqualTo(expected);
        }
    }

    @Test
    void copiesAndRefusalsAreTheSameWhenJCudaThrows() {
        JCudaDriver.setExceptionsEnabled(true);
        try {
            oddStepsAndAliasesCopyRightly();
            pointersThatTheGpuCannotUseAreRefused();
        } finally {
            JCudaDriver.setExceptionsEnabled(false);
        }
    }

    @Test
    void pointersThatTheGpuCannotUseAreRefused() {
        try (Image8uC1 image = Image8uC1.allocate(1024, 4, device)) {
            assertRefused(() -> Image8uC1.wrap(4096, 16, 1, 1, device), "cannot reach", "0x1000");
            assertRefused(() -> Image8uC1.wrap(image.address(), 1L << 32, 8, 200, device), "allocation ends");
            assertThat(Image8uC1.wrap(image.address(), 1024, 1024, 4, device).toArray())
                    .isEqualTo(new byte[4096]);
        }
    }

    @Test
    void aBorrowedStreamKeepsOneOrderAndOutlivesItsBorrower() {
        byte[] content = noise(1 << 22);
        try (Image8uC1 image = Image8uC1.allocate(2048, 2048, device)) {
            try (Device borrower = Device.cudaOnStream(0, device.stream())) {
                assertThat(borrower.stream()).isEqualTo(device.stream());
                Image8uC1 wrapped = Image8uC1.wrap(image.address(), image.step(), 2048, 2048, borrower);
                Image8uC1.from(content, 2048, 2048, borrower).copyTo(wrapped);
                assertThat(image.toArray()).isEqualTo(content);
            }
            assertThat(image.toArray()).isEqualTo(content);
        }
    }

    @Test
    void theSharedDefaultStreamWorksAndThePerThreadOneIsRefused() {
        try (Device onDefault = Device.cudaOnStream(0, 0)) {
            assertThat(Image8uC1.from(new byte[] {1, 2}, 1, 2, onDefault).toArray())
                    .isEqualTo(new byte[] {1, 2});
        }
        assertRefused(() -> Device.cudaOnStream(0, 2), "per-thread");
    }
}
