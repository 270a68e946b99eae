package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;

/** Times calls by the host's clock until the device is idle, so that the host's share counts too. */
final class Stopwatch {
    private static final double BATCH_MICROS = 5000;
    private static final int BATCHES = 5;
    private static final int MOST_CALLS = 400;
    /** A call this slow needs no repeating to be timed well. */
    private static final double SLOW_MICROS = 5000;

    private Stopwatch() {}

    /** Returns the median microseconds of a call. It gets its number, with which it rotates among buffers. */
    static double micros(Device device, IntConsumer call) {
        call.accept(0);
        return warmMicros(device, call);
    }

    /** Does the same for a call that has been made before, so that its code is compiled and loaded. */
    static double warmMicros(Device device, IntConsumer call) {
        double first = batch(device, call, 1);
        double rough = first > BATCHES * BATCH_MICROS ? first : batch(device, call, first > SLOW_MICROS ? 1 : 4);
        if (rough > SLOW_MICROS) {
            return rough;
        }
        int calls = (int) Math.max(2, Math.min(MOST_CALLS, BATCH_MICROS / rough));
        double[] times = new double[BATCHES];
        Arrays.setAll(times, unused -> batch(device, call, calls));
        Arrays.sort(times);
        return times[BATCHES / 2];
    }

    /** Times calls of NPP, or gives NaN if it refuses them. */
    static double nppMicros(Device device, String function, List<IntSupplier> calls) {
        int status = calls.get(0).getAsInt();
        if (status != 0) {
            System.err.println(function + " is left out: it returns the status " + status + ".");
            return Double.NaN;
        }
        return warmMicros(device, i -> {
            if (calls.get(i % calls.size()).getAsInt() != 0) {
                throw new IllegalStateException(function + " failed while it was timed.");
            }
        });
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
