package filtersmith.devices;

import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Tag("gpu")
class CudaHardUseTest extends HardUseContract {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    @Tag("gpu-alone")
    void memoryStaysFlat() throws IOException {
        churn(3000);
        long heap = liveHeapBytes();
        long resident = residentBytes();
        long free = freeGpuBytes();
        churn(10_000);
        assertWithMessage("heap").that(liveHeapBytes() - heap).isLessThan(4 * MEBIBYTE);
        assertWithMessage("process").that(residentBytes() - resident).isLessThan(128 * MEBIBYTE);
        assertWithMessage("GPU").that(free - freeGpuBytes()).isLessThan(64 * MEBIBYTE);
    }

    private long freeGpuBytes() {
        // Makes the context current on this thread.
        device.synchronize();
        long[] free = new long[1];
        assertWithMessage("cuMemGetInfo")
                .that(JCudaDriver.cuMemGetInfo(free, new long[1]))
                .isEqualTo(0);
        return free[0];
    }

    private static long residentBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
