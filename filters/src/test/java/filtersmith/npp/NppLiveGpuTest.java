package filtersmith.npp;

import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import filtersmith.filters.OnDevice;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every function against NVIDIA's, on fresh pixels. To repeat a run, pass its seed as {@code -Dfiltersmith.seed}. */
@Tag("gpu")
final class NppLiveGpuTest extends OnDevice {
    private static final long SEED = Long.getLong("filtersmith.seed", new SplittableRandom().nextInt());

    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @ParameterizedTest(name = "large masks: {0}")
    @ValueSource(booleans = {false, true})
    void everyFunctionMatchesNpp(boolean large) {
        RealNpp npp = RealNpp.loadOrSkip();
        NppiSize roi = large ? new NppiSize(1002, 701) : new NppiSize(1030, 710);
        List<String> failures = failuresOnAllCores(
                NppSignature.all(),
                (on, function) -> new RandomCall(function, on, roi, large, SEED)
                        .compareWith(arguments -> npp.run(on, function, arguments))
                        .map(difference -> function + ": " + difference));
        assertWithMessage("with seed %s", SEED).that(failures).isEmpty();
    }
}
