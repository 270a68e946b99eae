package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Refusals.assertRefused;

import org.junit.jupiter.api.Test;

class CpuDeviceMemoryTest extends DeviceMemoryContract {
    @Override
    Device open() {
        return Device.cpu();
    }

    @Test
    void itLiesOnTheHeap() {
        assertThat(device.isGpu()).isFalse();
        assertThat(device.freeBytes()).isGreaterThan(0);
        assertThat(device.freeBytes()).isAtMost(Runtime.getRuntime().maxMemory());
        assertRefused(UnsupportedOperationException.class, DeviceMemory.allocate(1, device)::address, "cpu");
    }
}
