package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FilterCheck;
import filtersmith.FloatWindow;
import filtersmith.GeneratedFilter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Radius;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.internal.graph.Binding;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which kernels skip their row loop on the CPU, and which only look as if they could. */
class SoleReductionTest {
    @Filter(
            types = {U8, S16},
            layouts = C3)
    static final class TableBlur {
        private static final int[] WEIGHTS = {1, 2, 4};

        @Kernel
        static int apply(@Radius(x = 1, y = 0) IntWindow in) {
            return (int) in.convolve(WEIGHTS) / 7;
        }
    }

    @Filter(
            types = {U8, S16},
            layouts = C3)
    static final class HalvedMax {
        @Kernel
        static int apply(@Radius(1) IntWindow in) {
            return in.max() / 2;
        }
    }

    @Filter(
            types = {U8, S16},
            layouts = C3)
    static final class WrappedSum {
        @Kernel
        static int apply(@Radius(1) IntWindow in) {
            return (byte) in.sum();
        }
    }

    @Filter(
            types = {U8, S16},
            layouts = C3)
    static final class RoundedMean {
        @Kernel
        static float apply(@Radius(1) FloatWindow in) {
            return in.sum() / 9;
        }
    }

    @Filter(
            types = {U8, S16},
            layouts = C3)
    static final class LongDivisor {
        @Kernel
        static long apply(@Radius(1) IntWindow in) {
            return in.sum() / 0x1_0000_0003L;
        }
    }

    static Stream<Arguments> filtersAndDivisors() {
        return Stream.of(
                Arguments.of(BoxFilter.of(Mask.cross(3, 3)), 5),
                Arguments.of(ConvolutionFilter.row(new int[] {1, -2, 9}, 6), 6),
                Arguments.of(DilateFilter.of3x3(), 1),
                Arguments.of(TableBlurFilter.of(), 7),
                Arguments.of(HalvedMaxFilter.of(), 2),
                Arguments.of(WrappedSumFilter.of(), 0),
                Arguments.of(RoundedMeanFilter.of(), 0),
                Arguments.of(LongDivisorFilter.of(), 0));
    }

    @ParameterizedTest
    @MethodSource("filtersAndDivisors")
    void theRowLoopTellsItsDivisorAndThePixelsAreThoseOfTheKernel(GeneratedFilter filter, int divisor) {
        Binding binding = Backstage.binding(filter);
        assertThat(binding.definition()
                        .kernels()
                        .get(0)
                        .rowLoop()
                        .get()
                        .divisorOfSoleReduction(binding.masks(), binding.values()))
                .isEqualTo(divisor);
        try (Device cpu = Device.cpu()) {
            // The tolerance is for the box's floating sums.
            FilterCheck.matchesReference(filter, cpu, filter instanceof BoxFilter ? 1e-6 : 0);
        }
    }
}
