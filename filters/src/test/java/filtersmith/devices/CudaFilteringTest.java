package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static filtersmith.devices.TestImages.bytes;
import static filtersmith.devices.TestImages.filtered;
import static filtersmith.devices.TestImages.noise;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.DilateFilter;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
class CudaFilteringTest extends FilteringContract {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @Test
    @Tag("gpu-alone")
    void anImagePastFourGibibytesIsRightAtBothEndsAndAcrossThePowersOfTwo() {
        int side = 66_560;
        int[] tops = {0, (int) ((1L << 31) / side) - 32, (int) ((1L << 32) / side) - 32, side - 64};
        Image8uC1 source = Image8uC1.allocate(side, side, device);
        Image8uC1 result = Image8uC1.allocate(side, side, device);
        try (Device cpu = Device.cpu()) {
            Image band = noise(U8, C1, side, 64, cpu);
            for (int top : tops) {
                band.copyTo(source.roi(0, top, side, 64));
            }
            for (ImageFilter filter : List.of(BOX, BoxFilter.of(Mask.square(31)), DilateFilter.of(Mask.disk(9)))) {
                filter.run(List.of(source), result);
                byte[] expected = filtered(filter, band.roi(0, 16, side, 32));
                for (int top : tops) {
                    assertWithMessage("%s at row %s", filter, top)
                            .that(bytes(result.roi(0, top + 16, side, 32)))
                            .isEqualTo(expected);
                }
            }
            source.copyTo(result);
            assertThat(bytes(result.roi(0, side - 64, side, 64))).isEqualTo(bytes(band));
        }
    }

    @Test
    void wrappedMemoryIsFilteredAtAnOddAddressAndStepAlsoInPlace() {
        int width = 301;
        int step = 3 * width + 2;
        try (Device cpu = Device.cpu();
                Image memory = noise(U8, C1, 5 + 40 * step, 1, device)) {
            byte[] expected = bytes(memory);
            Image8uC3 twin = Image8uC3.allocate(width, 40, cpu);
            twin.copyFrom(expected, 5, step);
            BOX.apply(twin).copyTo(expected, 5, step);

            Image8uC3 source = Image8uC3.wrap(memory.address() + 5, step, width, 40, device);
            BOX.apply(source, Image8uC3.wrap(source.address(), step, width, 40, device));
            assertThat(bytes(memory)).isEqualTo(expected);
        }
    }
}
