package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.filters.OnDevice;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
final class NppReplayGpuTest extends OnDevice {
    @Override
    protected Device open() {
        return gpu();
    }

    @Test
    void everyRecordedCallReplays() {
        assertThat(failuresOnAllCores(RecordedCall.all(), (on, call) -> call.replay(on, false)))
                .isEmpty();
    }

    @Test
    void coefficientsThatOnlyTheGpuKnowsGiveTheSamePixels() {
        List<RecordedCall> calls = RecordedCall.all().stream()
                .filter(RecordedCall::usesCoefficients)
                .toList();
        assertThat(calls).isNotEmpty();
        assertThat(failuresOnAllCores(calls, (on, call) -> call.replay(on, true)))
                .isEmpty();
    }
}
