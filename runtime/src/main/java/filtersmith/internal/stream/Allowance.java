package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.heap.HostBackend;
import java.util.List;

/** The bytes that a run in tiles may spend on one device. */
record Allowance(Backend backend, long bytes) {
    /** Takes a budget for each device, or {@link TileLimits#HALF_OF_FREE}. */
    static List<Allowance> of(List<Backend> devices, long budget) {
        return devices.stream()
                .map(device ->
                        new Allowance(device, budget == TileLimits.HALF_OF_FREE ? halfOfFree(device, devices) : budget))
                .toList();
    }

    private static long halfOfFree(Backend device, List<Backend> devices) {
        long sharers = devices.stream()
                .filter(other -> other.name().equals(device.name()))
                .count();
        return device.freeBytes() / 2 / sharers;
    }

    boolean isOnHeap() {
        return backend instanceof HostBackend;
    }
}
