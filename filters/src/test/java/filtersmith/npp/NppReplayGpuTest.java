package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import filtersmith.filters.OnDevice;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
final class NppReplayGpuTest extends OnDevice {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @Test
    void everyRecordedCallReplays() {
        assertThat(failuresOnAllCores(RecordedCall.all(), (on, call) -> call.replay(on, false)))
                .isEmpty();
    }

    @Test
    @Tag("gpu-quick")
    void aSampleOfTheRecordedCallsReplays() {
        List<RecordedCall> all = RecordedCall.all();
        List<RecordedCall> calls = IntStream.iterate(0, i -> i < all.size(), i -> i + 29)
                .mapToObj(all::get)
                .toList();

        assertThat(calls).isNotEmpty();
        assertThat(failuresOnAllCores(calls, (on, call) -> call.replay(on, false)))
                .isEmpty();
    }

    @Test
    void coefficientsThatOnlyTheGpuKnowsGiveTheSamePixels() {
        // Most calls cost a kernel of their own. A prime stride meets every kind of case.
        List<RecordedCall> all = RecordedCall.all().stream()
                .filter(RecordedCall::usesCoefficients)
                .toList();
        List<RecordedCall> calls = IntStream.range(0, all.size())
                .filter(i -> i % 11 == 0 || all.get(i).toString().matches(".*(all-zero mask|sum wraps).*"))
                .mapToObj(all::get)
                .toList();
        assertThat(calls).isNotEmpty();
        assertThat(failuresOnAllCores(calls, (on, call) -> call.replay(on, true)))
                .isEmpty();
    }
}
