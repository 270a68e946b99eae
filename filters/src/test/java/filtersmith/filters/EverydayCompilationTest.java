package filtersmith.filters;

import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;

import filtersmith.Compilation;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.schedules.Hardware;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class EverydayCompilationTest {
    /** A kernel that keeps a check makes its caller wait for the GPU. */
    @Test
    void theKernelsCompileWithNoCheckLeft() {
        Hardware.requireNvrtc();
        Stream.concat(EverydayFilters.exact().stream(), Stream.of(EverydayFilters.bilateral()))
                .parallel()
                .forEach(filter -> {
                    Layout layout = layoutFor(filter);
                    assertWithMessage("%s", filter)
                            .that(Compilation.compile(filter, U8, layout, 75).canFault())
                            .isFalse();
                });
    }

    @Test
    void soDoThoseThatFollowMissingPixels() {
        Hardware.requireNvrtc();
        ImageFilter filter = MissingPixelsFilter.of(MissingPixelsCases.BOX.then(GrayFilter.ofRgb()))
                .withNoData(0)
                .withAlpha(AlphaWeights.FOURTH_CHANNEL);
        assertWithMessage("%s", filter)
                .that(Compilation.compileAll(filter, U8, Layout.AC4, 75).stream()
                        .map(kernel -> kernel.canFault())
                        .distinct()
                        .toList())
                .containsExactly(false);
    }

    private static Layout layoutFor(ImageFilter filter) {
        if (filter instanceof MergeChannelsFilter || filter instanceof MergeFourChannelsFilter) {
            return Layout.C1;
        }
        return filter instanceof FourChannelSwapFilter || filter instanceof ExtractAlphaFilter ? C4 : C3;
    }
}
