package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image8uC1;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.schedules.Hardware;
import java.util.Arrays;
import java.util.Random;
import jcuda.NativePointerObject;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real NPP and filtersmith take turns on one stream, in each other's memory, with no wait between them. */
@Tag("gpu")
@Tag("gpu-quick")
final class NppInteropGpuTest {
    private static final int WIDTH = 4001;
    private static final int HEIGHT = 3000;
    private static final int ROUNDS = 3;
    private static final BoxFilter BOX = BoxFilter.of(Mask.square(3));

    private static final class Handle extends NativePointerObject {
        Handle(NativePointerObject object) {
            super(object);
        }

        long value() {
            return getNativePointer();
        }
    }

    @Test
    void imagesPassBothWaysOnAForeignStream() {
        Hardware.cudaOrSkip().close();
        RealNpp npp = RealNpp.loadOrSkip();
        byte[] pixels = new byte[WIDTH * HEIGHT];
        new Random(1).nextBytes(pixels);
        CUstream theirStream = new CUstream();
        CUdeviceptr theirMemory = new CUdeviceptr();
        long[] theirStep = new long[1];
        assertThat(JCudaDriver.cuStreamCreate(theirStream, 1)).isEqualTo(0);
        assertThat(JCudaDriver.cuMemAllocPitch(theirMemory, theirStep, WIDTH, HEIGHT, 4))
                .isEqualTo(0);
        try (Device device = Device.cudaOnStream(0, new Handle(theirStream).value());
                Device cpu = Device.cpu()) {
            Image8uC1 theirs = Image8uC1.wrap(new Handle(theirMemory).value(), theirStep[0], WIDTH, HEIGHT, device);
            Image8uC1 ours = Image8uC1.from(pixels, WIDTH, HEIGHT, device);
            Image8uC1 expected = Image8uC1.from(pixels, WIDTH, HEIGHT, cpu);
            for (int round = 0; round < ROUNDS; round++) {
                assertThat(npp.filter3x3(round % 2 == 0 ? "Dilate" : "Erode", ours, theirs))
                        .isEqualTo(0);
                BOX.apply(theirs, ours);
            }
            for (int round = 0; round < ROUNDS; round++) {
                Mask mask = Mask.square(3);
                expected = BOX.apply(
                        round % 2 == 0
                                ? DilateFilter.of(mask).apply(expected)
                                : ErodeFilter.of(mask).apply(expected));
            }
            assertThat(Arrays.mismatch(ours.toArray(), expected.toArray())).isEqualTo(-1);
        } finally {
            // Both succeed only if closing the device left them alone.
            assertThat(JCudaDriver.cuMemFree(theirMemory)).isEqualTo(0);
            assertThat(JCudaDriver.cuStreamDestroy(theirStream)).isEqualTo(0);
        }
    }
}
