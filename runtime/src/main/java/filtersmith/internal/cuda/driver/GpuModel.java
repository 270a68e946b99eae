package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.DeviceException;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.JCudaDriver;

/**
 * What a GPU is.
 *
 * @param architecture its compute capability, as 75 or 90
 */
public record GpuModel(
        int ordinal, String name, int architecture, long memoryBytes, boolean hasMemoryPools, int multiprocessors) {
    private static final int OLDEST_ARCHITECTURE = 75;

    public static GpuModel of(Driver driver, int ordinal) {
        if (ordinal < 0 || ordinal >= driver.gpuCount()) {
            throw new DeviceException("There is no GPU " + ordinal + ". The driver sees " + driver.gpuCount()
                    + ", numbered from 0; CUDA_VISIBLE_DEVICES may hide others.");
        }
        CUdevice device = handle(ordinal);
        byte[] name = new byte[256];
        check(() -> JCudaDriver.cuDeviceGetName(name, name.length, device));
        long[] memory = new long[1];
        check(() -> JCudaDriver.cuDeviceTotalMem(memory, device));
        return new GpuModel(
                ordinal,
                new String(name, UTF_8).split("\0", 2)[0],
                10 * attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
                        + attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
                memory[0],
                attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED) != 0,
                attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
    }

    static CUdevice handle(int ordinal) {
        CUdevice device = new CUdevice();
        check(() -> JCudaDriver.cuDeviceGet(device, ordinal));
        return device;
    }

    private static int attribute(CUdevice device, int attribute) {
        int[] value = new int[1];
        check(() -> JCudaDriver.cuDeviceGetAttribute(value, attribute, device));
        return value[0];
    }

    public void requireRecent() {
        if (architecture < OLDEST_ARCHITECTURE) {
            throw new DeviceException("GPU " + ordinal + ", " + this + ", is too old: filtersmith needs compute"
                    + " capability 7.5 (Turing, 2018) or later. Use a newer GPU, or the CPU.");
        }
    }

    @Override
    public String toString() {
        return name + " (compute capability " + architecture / 10 + "." + architecture % 10 + ", " + (memoryBytes >> 20)
                + " MiB)";
    }
}
