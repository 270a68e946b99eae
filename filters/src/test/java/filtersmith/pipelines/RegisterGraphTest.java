package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.filters.Conductance;
import filtersmith.filters.DiffusionFilter;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.cuda.schedule.WalkSchedule;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sees to it that the graphs of {@link RegisterGraphGpuTest} get the schedules that they are there for. */
final class RegisterGraphTest {
    private final List<Call> calls = new ArrayList<>();
    private final Device gpu = Backstage.dryDevice(calls::add);

    private Schedule onlySchedule(Object what) {
        assertWithMessage("the kernels of %s", what).that(calls.size()).isEqualTo(1);
        return ((CudaGroup) calls.remove(0).pass().group()).candidates().get(0);
    }

    @Test
    void eachGraphIsOneKernel() {
        for (RegisterGraph each : RegisterGraph.ALL) {
            each.graph().run(Image.allocate(each.type(), each.layout(), 300, 70, gpu));
            assertWithMessage("%s", each).that(onlySchedule(each)).isInstanceOf(each.schedule());
        }
        RegisterGraph.faultingRounds().run(Image.allocate(F32, C1, 300, 70, gpu));
        assertThat(onlySchedule("faults")).isInstanceOf(WalkSchedule.class);
    }

    @Test
    void severalResultsShareAKernel() {
        Image floats = Image.allocate(F32, C1, 300, 70, gpu);
        RegisterGraph.severalResults(1).apply(floats);
        assertThat(onlySchedule("one round")).isInstanceOf(TileSchedule.class);
        RegisterGraph.severalResults(4).apply(floats);
        assertThat(onlySchedule("four rounds")).isInstanceOf(WalkSchedule.class);
    }

    @Test
    void manyRoundsTakeAFewTripsOfOneKernel() {
        Graph.of((Image in) -> RegisterGraph.rounds(in, 60, EmbossFilter.of()))
                .run(Image.allocate(F32, C1, 3840, 2160, gpu));
        assertThat(calls.size()).isAtMost(15);
        assertThat(calls.stream().map(call -> call.pass().group()).distinct().count())
                .isAtMost(2);
    }

    @Test
    void onlyTheCaseThatAnEnumSelectsCountsAgainstJoining() {
        Image in = Image.allocate(F32, C1, 3840, 2160, gpu);
        DiffusionFilter.of(8, 9, 0.2, Conductance.TUKEY).run(in);
        assertThat(calls.size()).isAtMost(4);
        calls.clear();
        DiffusionFilter.of(8, 9, 0.2, Conductance.EXPONENTIAL).run(in);
        assertThat(calls.size()).isEqualTo(8);
    }

    @Test
    void noWalkReadsAWindowThatWraps() {
        Graph.of((Image in) -> RegisterGraph.rounds(in, 5, EmbossFilter.of()))
                .withBorder(Border.WRAP)
                .run(Image.allocate(F32, C1, 300, 70, gpu));
        assertThat(calls.stream()
                        .flatMap(call -> ((CudaGroup) call.pass().group()).candidates().stream())
                        .filter(WalkSchedule.class::isInstance)
                        .toList())
                .isEmpty();
    }

    @Test
    @Tag("oldest-nvrtc")
    void aWalkAndItsFrameCompileWithoutChecks() {
        Hardware.requireNvrtc();
        RegisterGraph.severalResults(4).apply(Image.allocate(F32, C1, 300, 70, gpu));
        String text = CudaGroup.programFor(calls.get(0)).source().text();
        assertThat(Nvrtc.load().compile(text, 75).canFault()).isFalse();
    }
}
