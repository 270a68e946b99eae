package filtersmith.schedules;

import static org.junit.jupiter.api.Assumptions.abort;

import filtersmith.Device;
import filtersmith.DeviceException;
import filtersmith.internal.cuda.compile.Nvrtc;

/** Skips tests whose hardware or compiler is missing. */
public final class Hardware {
    private Hardware() {}

    public static Device cudaOrSkip() {
        try {
            return Device.cuda();
        } catch (DeviceException missing) {
            return abort(missing.getMessage());
        }
    }

    /** In CI, which names its NVRTC, a missing one is a failure. */
    public static void requireNvrtc() {
        try {
            Nvrtc.load();
        } catch (DeviceException missing) {
            if (System.getenv("FILTERSMITH_NVRTC") != null) {
                throw missing;
            }
            abort(missing.getMessage());
        }
    }
}
