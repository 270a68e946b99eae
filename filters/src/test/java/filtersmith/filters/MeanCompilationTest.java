package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Compilation;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Test;

/** Rounding, the second sum of a mean and skipped weights leave no check that would make a caller wait. */
final class MeanCompilationTest {
    @Test
    void theKernelsCompileWithNoCheckLeft() {
        Hardware.requireNvrtc();
        ImageFilter box = BoxFilter.of(Mask.square(3));
        check(box.then(box), PixelType.F32, Layout.C3);
        check(BoxFilter.of(Mask.cross(5, 3)), PixelType.F64, Layout.AC4);
        check(BoxFilter.of(Mask.disk(6)), PixelType.F32, Layout.C1);
        check(BoxFilter.of(Mask.square(12)), PixelType.S16, Layout.C1);
        check(ConvolutionFilter.row(new int[] {1 << 20, 0, 1}, -10), PixelType.U16, Layout.C1);
        check(GaussianFilter.ofSize(3, 3, 0, 1), PixelType.F32, Layout.C1);
        check(GaussianFilter.ofSize(41, 41, 0, 0), PixelType.U8, Layout.C1);
        // A divisor that the compiler cannot see may be 0.
        assertThat(Compilation.compile(OwnDivisorsFilter.of(), PixelType.S16, Layout.C1, 90)
                        .code())
                .isNotEmpty();
    }

    private static void check(ImageFilter filter, PixelType type, Layout layout) {
        assertWithMessage("%s", filter)
                .that(Compilation.compile(filter, type, layout, 75).canFault())
                .isFalse();
    }
}
