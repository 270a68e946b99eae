package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.pipelines.WideGraph.blur;
import static filtersmith.pipelines.WideGraph.minus;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.filters.GuidedFilter;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a GPU would be given for graphs with wide windows, on a machine that need not have one. */
final class WideGraphTest {
    private final List<Call> calls = new ArrayList<>();
    private final Device gpu = Backstage.dryDevice(calls::add);
    private final Image floats = Image.allocate(F32, C1, 640, 480, gpu);

    private List<KernelSource> sources() {
        return calls.stream()
                .map(call -> CudaGroup.programFor(call).source())
                .distinct()
                .toList();
    }

    private void assertOneKernelOfLevels(Object what) {
        assertWithMessage("%s", what)
                .that(sources().stream().map(KernelSource::entries).toList())
                .hasSize(1);
        assertWithMessage("%s", what).that(sources().get(0).templates()).contains("levels");
        calls.clear();
    }

    @Test
    void theGraphsThatTheGpuTestsPassThroughSharedMemory() {
        for (WideGraph wide : WideGraph.values()) {
            Image image = Image.allocate(wide.type, wide.layout, 64, 48, gpu);
            wide.graph(Border.MIRROR).apply(List.of(image, Image.allocate(wide.type, wide.layout, 64, 48, gpu)));
            assertOneKernelOfLevels(wide);
        }
        WideGraphGpuTest.severalOutputs().apply(floats);
        assertOneKernelOfLevels("several outputs");
        WideGraphGpuTest.dividing().apply(Image.allocate(U8, C1, 64, 48, gpu));
        assertOneKernelOfLevels("dividing");
    }

    @Test
    void theGuidedFilterTakesAtMostTwoKernels() {
        GuidedFilter.of(8, 0.01).run(floats);
        assertThat(calls.size()).isAtMost(2);
    }

    @Test
    void aSliderSoonStopsCompiling() {
        for (int tenths = 15; tenths <= 50; tenths++) {
            double sigma = tenths / 10.0;
            Graph.of((Image in) -> minus(blur(1, in), blur(sigma, in))).apply(floats);
        }
        assertThat(calls).hasSize(36);
        assertThat(sources().size()).isAtMost(8);
    }

    @Test
    void manyWeightsStayWithinWhatAKernelTakes() {
        Graph.of((Image in) -> {
                    Image rest = in;
                    for (int i = 0; i < 8; i++) {
                        rest = minus(rest, blur(4.5 + i / 10.0, in));
                    }
                    return rest;
                })
                .apply(floats);
        for (Call call : calls) {
            assertThat(CudaGroup.programFor(call).argumentBytes()).isAtMost(4096);
        }
        assertThat(calls.size()).isLessThan(16);
    }

    @Test
    @Tag("oldest-nvrtc")
    void levelsCompileWithoutChecks() {
        Hardware.requireNvrtc();
        WideGraph.BLURRED_SLOPES.graph(Border.MIRROR).apply(List.of(floats, floats));
        WideGraph.MEANS.graph(Border.MIRROR).apply(List.of(floats, floats));
        assertThat(Nvrtc.load().compile(sources().get(0).text(), 75).canFault()).isFalse();
        assertThat(Nvrtc.load().compile(sources().get(1).text(), 90).canFault()).isFalse();
    }
}
