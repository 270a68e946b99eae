package filtersmith.schedules;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Compilation;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.cuda.compile.Nvrtc;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Tests with this tag run a second time, with the NVRTC that {@code FILTERSMITH_OLDEST_NVRTC} names. */
@Tag("oldest-nvrtc")
@EnabledIfSystemProperty(named = "filtersmith.test.oldestNvrtc", matches = "true", disabledReason = "needs NVRTC 12.0")
class OldestNvrtcTest {
    private static final ImageFilter SMALL_BOX = BoxFilter.of(Mask.square(3));
    private static final ImageFilter LARGE_BOX = BoxFilter.of(Mask.square(31));

    @Test
    void itIsTheOldestThatIsAccepted() {
        assertThat(Nvrtc.load().version()).isEqualTo("12.0");
    }

    /** With line information, the large boxes end the process. */
    @Test
    void everyScheduleCompilesForHopperOnSeveralThreadsAtOnce() {
        List<String> sources = List.of(
                Compilation.source(LARGE_BOX, U8, C1, Scene.Placement.WHOLE),
                Compilation.source(LARGE_BOX, U8, C3, Scene.Placement.WHOLE),
                Compilation.source(LARGE_BOX, F32, C1, Scene.Placement.REGIONS),
                Compilation.source(SMALL_BOX, U8, C3, Scene.Placement.REGIONS),
                Compilation.source(SMALL_BOX, U8, C1, Scene.Placement.ODD_STEPS),
                Compilation.source(DilateFilter.of(Mask.disk(9)), U8, C1, Scene.Placement.WHOLE),
                Compilation.source(ErodeFilter.of(Mask.rectangle(21, 26)), U8, C1, Scene.Placement.WHOLE),
                Compilation.source(GaussianFilter.ofSize(31, 5), F32, C1, Scene.Placement.WHOLE),
                Compilation.source(MedianFilter.of(Mask.square(3)), U8, C1, Scene.Placement.WHOLE),
                Compilation.source(MedianFilter.of(Mask.square(15)), U8, C3, Scene.Placement.WHOLE),
                Compilation.source(MedianFilter.of(Mask.disk(20)), F32, C1, Scene.Placement.WHOLE),
                Compilation.source(
                        ConvolutionFilter.of(Mask.square(3), new int[] {1, 2, -3, 4, 5, 6, 7, -8, 9}, 23),
                        U8,
                        C1,
                        Scene.Placement.WHOLE),
                Compilation.source(RotateFilter.of(10), U8, C3, Scene.Placement.WHOLE),
                Compilation.source(ResizeFilter.of(20, 20), U8, C3, Scene.Placement.WHOLE),
                Compilation.source(SMALL_BOX.then(ResizeFilter.of(32, 32)), U8, C3, Scene.Placement.WHOLE),
                Compilation.source(CommonestFilter.of(), U8, C3, Scene.Placement.WHOLE),
                Compilation.source(BilateralFilter.of(Mask.square(11), 3, 20), U8, C3, Scene.Placement.WHOLE));
        Nvrtc nvrtc = Nvrtc.load();

        sources.parallelStream()
                .forEach(source -> assertThat(nvrtc.compile(source, 90).code()).isNotEmpty());
    }
}
