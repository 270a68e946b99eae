package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("measures the heap")
class CpuHardUseTest extends HardUseContract {
    @Override
    protected Device open() {
        return Device.cpu(2);
    }

    @Test
    void memoryStaysFlat() {
        churn(100);
        long before = liveHeapBytes();
        churn(Integer.getInteger("filtersmith.test.rounds", 2000));
        assertThat(liveHeapBytes() - before).isLessThan(4 * MEBIBYTE);
    }
}
