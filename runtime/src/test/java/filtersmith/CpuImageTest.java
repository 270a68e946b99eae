package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Refusals.assertRefused;

import filtersmith.internal.backend.heap.HostMemory;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class CpuImageTest extends ImageContract {
    @Override
    Device open() {
        return Device.cpu();
    }

    @Test
    void forgottenAndClosedImagesLetGoOfTheirPixels() {
        WeakReference<byte[]> forgotten = pixelsOf(Image8uC1.allocate(9, 9, device));
        Image image = Image8uC1.allocate(9, 9, device);
        WeakReference<byte[]> closed = pixelsOf(image);
        image.close();
        System.gc();
        assertThat(forgotten.get()).isNull();
        assertThat(closed.get()).isNull();
        assertThat(image.width()).isEqualTo(9);
    }

    @Test
    void theHeapHasNoAddressesOrStreams() {
        Image8uC1 image = Image8uC1.allocate(1, 1, device);
        assertRefused(UnsupportedOperationException.class, image::address, "cpu", "copyTo");
        assertRefused(UnsupportedOperationException.class, device::stream, "cpu", "CUDA");
        assertRefused(UnsupportedOperationException.class, () -> Image8uC1.wrap(4096, 16, 1, 1, device), "cpu");
    }

    private static WeakReference<byte[]> pixelsOf(Image image) {
        return new WeakReference<>(HostMemory.arrayOf(Backstage.view(image).memory()));
    }
}
