package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Times calls by the host's clock until the device is idle, so that the host's share counts too. */
final class Stopwatch {
    private static final double BATCH_MICROS = 4000;
    private static final int BATCHES = 7;
    private static final int MOST_CALLS = 400;
    /** A call this slow needs no repeating to be timed well. */
    private static final double SLOW_MICROS = 5000;

    private Stopwatch() {}

    /** Returns the median microseconds of a call. It gets its number, with which it rotates among buffers. */
    static double micros(Device device, IntConsumer call) {
        batch(device, call, 1);
        double rough = batch(device, call, 2);
        if (rough > SLOW_MICROS) {
            return rough;
        }
        int calls = (int) Math.max(4, Math.min(MOST_CALLS, 2 * BATCH_MICROS / rough));
        double[] times = new double[BATCHES];
        Arrays.setAll(times, unused -> batch(device, call, calls));
        Arrays.sort(times);
        return times[BATCHES / 2];
    }

    private static double batch(Device device, IntConsumer call, int calls) {
        device.synchronize();
        long start = System.nanoTime();
        for (int i = 0; i < calls; i++) {
            call.accept(i);
        }
        device.synchronize();
        return (System.nanoTime() - start) / 1e3 / calls;
    }
}
