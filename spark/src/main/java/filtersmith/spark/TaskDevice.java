package filtersmith.spark;

import filtersmith.Device;
import filtersmith.DeviceException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The device of a task. A process opens each once and keeps it, with its compiled kernels, for all later tasks.
 *
 * @param label its name and, for the CPU, the reason
 */
record TaskDevice(Device device, String label) {
    /** Which device a task takes. */
    enum Rule {
        AUTO,
        CUDA,
        CPU
    }

    private record Grant(Rule rule, Optional<String> gpu, int cores) {}

    private static final Map<Grant, TaskDevice> GRANTED = new ConcurrentHashMap<>();
    private static final Map<Integer, Device> GPUS = new ConcurrentHashMap<>();

    /** The driver only plans, and leaves the GPUs to the tasks. */
    static Device ofDriver() {
        return of(Rule.CPU, Optional.empty(), 1).device;
    }

    static TaskDevice of(Rule rule, Optional<String> gpu, int cores) {
        return GRANTED.computeIfAbsent(new Grant(rule, gpu, cores), TaskDevice::open);
    }

    private static TaskDevice open(Grant grant) {
        if (grant.rule == Rule.CPU) {
            return new TaskDevice(Device.cpu(grant.cores), "cpu");
        }
        String reason = "Spark assigned no GPU.";
        if (grant.gpu.isPresent()) {
            String address = grant.gpu.get();
            reason = "GPU " + address + " has no number. Let the discovery script print CUDA's numbers.";
            if (address.matches("\\d{1,9}")) {
                try {
                    Device gpu = GPUS.computeIfAbsent(Integer.valueOf(address), Device::cuda);
                    return new TaskDevice(gpu, gpu.name());
                } catch (DeviceException unusable) {
                    reason = "GPU " + address + " cannot be opened: " + unusable.getMessage();
                }
            }
        }
        if (grant.rule == Rule.CUDA) {
            throw new IllegalStateException("A GPU was asked for, but " + reason
                    + " Set spark.executor.resource.gpu.amount and spark.task.resource.gpu.amount, or allow the CPU.");
        }
        return new TaskDevice(Device.cpu(grant.cores), "cpu, because " + reason);
    }
}
