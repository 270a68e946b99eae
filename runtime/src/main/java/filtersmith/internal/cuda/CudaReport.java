package filtersmith.internal.cuda;

import filtersmith.DeviceException;
import filtersmith.internal.cuda.compile.KernelCache;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.driver.Driver;
import filtersmith.internal.cuda.driver.GpuModel;
import java.util.ArrayList;
import java.util.List;

/** What this machine has of the things that CUDA needs. */
public final class CudaReport {
    private CudaReport() {}

    /** Returns lines of the form {@code what: finding}. A missing part does not hide the others. */
    public static List<String> lines() {
        List<String> lines = new ArrayList<>();
        int driverMajor = Integer.MAX_VALUE;
        try {
            Driver driver = Driver.open();
            driverMajor = driver.major();
            lines.add("Driver: CUDA " + driver.release());
            for (int ordinal = 0; ordinal < driver.gpuCount(); ordinal++) {
                lines.add("GPU " + ordinal + ": " + describe(driver, ordinal));
            }
        } catch (DeviceException e) {
            lines.add("Driver: " + e.getMessage());
        }
        try {
            Nvrtc nvrtc = Nvrtc.load(driverMajor);
            lines.add("NVRTC: " + nvrtc.version() + ", " + nvrtc.location());
        } catch (DeviceException e) {
            lines.add("NVRTC: " + e.getMessage());
        }
        lines.add("Kernel cache: " + KernelCache.open().state());
        return lines;
    }

    private static String describe(Driver driver, int ordinal) {
        try {
            GpuModel model = GpuModel.of(driver, ordinal);
            model.requireRecent();
            return model.toString();
        } catch (DeviceException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
