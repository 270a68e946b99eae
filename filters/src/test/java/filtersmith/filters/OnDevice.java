package filtersmith.filters;

import static org.junit.jupiter.api.Assumptions.abort;

import filtersmith.Device;
import filtersmith.DeviceException;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Cases that run on each back end. Closing a device frees its images, so they close nothing themselves. */
public abstract class OnDevice {
    protected Device device;

    protected abstract Device open();

    /** Opens the GPU, or skips the test. */
    public static Device gpu() {
        try {
            return Device.cuda();
        } catch (DeviceException e) {
            return abort(e.getMessage());
        }
    }

    @BeforeEach
    final void openDevice() {
        device = open();
    }

    @AfterEach
    final void closeDevice() {
        if (device != null) {
            device.close();
        }
    }

    /** Gives each case a device of its own, so that GPU kernels compile side by side. */
    protected final <T> void onAllCores(List<T> cases, BiConsumer<Device, T> check) {
        cases.parallelStream().forEach(test -> {
            try (Device own = open()) {
                check.accept(own, test);
            }
        });
    }
}
