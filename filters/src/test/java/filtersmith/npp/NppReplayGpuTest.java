package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import filtersmith.filters.OnDevice;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("gpu")
final class NppReplayGpuTest extends OnDevice {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    /** In parts, to which .ci/gpu-tests gives a JVM each. Neighbouring calls share their kernels. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void everyRecordedCallReplays(int quarter) {
        List<RecordedCall> all = RecordedCall.all();
        assertThat(failuresOnAllCores(
                        all.subList(quarter * all.size() / 4, (quarter + 1) * all.size() / 4),
                        (on, call) -> call.replay(on)))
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
        assertThat(failuresOnAllCores(calls, (on, call) -> call.replay(on))).isEmpty();
    }
}
