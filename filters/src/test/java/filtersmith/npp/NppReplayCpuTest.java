package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import java.util.List;
import org.junit.jupiter.api.Test;

final class NppReplayCpuTest {
    private static final List<RecordedCall> CALLS = RecordedCall.all();

    @Test
    void theRecordingsCoverEveryFunction() {
        assertThat(CALLS).hasSize(2920);
        assertThat(NppSignature.all()).hasSize(308);
        assertThat(CALLS.stream().map(RecordedCall::function).distinct().toList())
                .containsExactlyElementsIn(NppSignature.all());
    }

    @Test
    void everyRecordedCallReplays() {
        try (Device device = Device.cpu()) {
            assertThat(CALLS.stream()
                            .flatMap(call -> call.replay(device).stream())
                            .toList())
                    .isEmpty();
        }
    }
}
