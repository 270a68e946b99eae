package filtersmith.processor;

import static org.junit.jupiter.api.Assumptions.abort;

import filtersmith.Device;
import filtersmith.DeviceException;
import filtersmith.internal.cuda.compile.Nvrtc;

/** What tests need of CUDA. They skip where it is missing. */
public final class Cuda {
    private Cuda() {}

    /** In CI, which names its NVRTC, a missing one is a failure. */
    public static Nvrtc nvrtc() {
        try {
            return Nvrtc.load();
        } catch (DeviceException missing) {
            if (System.getenv("FILTERSMITH_NVRTC") != null) {
                throw missing;
            }
            return abort(missing.getMessage());
        }
    }

    public static Device device() {
        try {
            return Device.cuda();
        } catch (DeviceException missing) {
            return abort(missing.getMessage());
        }
    }
}
