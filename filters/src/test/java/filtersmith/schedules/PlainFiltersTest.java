package filtersmith.schedules;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.cuda.compile.CompiledKernel;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Filters written as a newcomer would write them give the same bits everywhere. */
class PlainFiltersTest {
    static List<ImageFilter> filters() {
        return List.of(
                PlainSharpenFilter.of(0.7f), PlainBlur3x3Filter.of(), PlainBlur5x5Filter.of(), PlainMax3x3Filter.of());
    }

    @ParameterizedTest
    @MethodSource("filters")
    void cpuGivesTheReferenceBits(ImageFilter filter) {
        try (Device device = Device.cpu()) {
            FilterCheck.matchesReference(filter, device);
        }
    }

    @Tag("gpu")
    @ParameterizedTest
    @MethodSource("filters")
    void cudaGivesTheReferenceBits(ImageFilter filter) {
        try (Device device = Hardware.cudaOrSkip()) {
            Backstage.compareEachVariant((GeneratedFilter) filter, device, 0);
        }
    }

    @ParameterizedTest
    @MethodSource("filters")
    void compilesForTuringAndHopperWithNoCheckLeft(ImageFilter filter) {
        Hardware.requireNvrtc();
        for (CompiledKernel kernel : List.of(
                Compilation.compile(filter, PixelType.U8, Layout.C3, 75),
                Compilation.compile(filter, PixelType.F64, Layout.AC4, 90))) {
            assertThat(kernel.code()).isNotEmpty();
            assertThat(kernel.canFault()).isFalse();
        }
    }
}
