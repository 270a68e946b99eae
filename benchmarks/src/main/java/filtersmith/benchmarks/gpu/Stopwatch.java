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
    private static final long SETTLING_NANOS = 40_000_000;
    private static final int SETTLING_CALLS = 16;
    /** A call this slow needs no repeating to be timed well. */
    private static final double SLOW_MICROS = 5000;
    /** More than starting and waiting add to a call in a short batch. */
    private static final double SYNCHRONIZING_MICROS = 30;

    private final Device device;
    private final IntConsumer call;
    private int number;

    private Stopwatch(Device device, IntConsumer call) {
        this.device = device;
        this.call = call;
    }

    /** Returns the median microseconds of a call. It gets its number, with which it rotates among buffers. */
    static double micros(Device device, IntConsumer call) {
        call.accept(0);
        return warmMicros(device, call);
    }

    /** Does the same after repeating the call for a while, since the JIT compiles a graph's calls anew for other images. */
    static double settledMicros(Device device, IntConsumer call) {
        call.accept(0);
        Stopwatch stopwatch = new Stopwatch(device, call);
        for (long end = System.nanoTime() + SETTLING_NANOS; System.nanoTime() < end; ) {
            stopwatch.batch(SETTLING_CALLS);
        }
        return stopwatch.median(Double.POSITIVE_INFINITY);
    }

    /** Does the same for a call that has been made before, so that its code is compiled and loaded. */
    static double warmMicros(Device device, IntConsumer call) {
        return new Stopwatch(device, call).median(Double.POSITIVE_INFINITY);
    }

    /** Times calls of NPP, or gives NaN if it refuses them. Those far slower than a rival get only a rough time. */
    static double nppMicros(Device device, String function, List<IntSupplier> calls, double rivalMicros) {
        int status = calls.get(0).getAsInt();
        if (status != 0) {
            System.err.println(function + " is left out: it returns the status " + status + ".");
            return Double.NaN;
        }
        IntConsumer checked = i -> {
            if (calls.get(i % calls.size()).getAsInt() != 0) {
                throw new IllegalStateException(function + " failed while it was timed.");
            }
        };
        return new Stopwatch(device, checked).median(1.5 * rivalMicros + SYNCHRONIZING_MICROS);
    }

    private double median(double hopelessMicros) {
        double first = batch(1);
        double rough = first > BATCHES * BATCH_MICROS ? first : batch(first > SLOW_MICROS ? 1 : 4);
        if (rough > SLOW_MICROS || Math.min(first, rough) > hopelessMicros) {
            return rough;
        }
        int calls = (int) Math.max(2, Math.min(MOST_CALLS, BATCH_MICROS / rough));
        double[] times = new double[BATCHES];
        Arrays.setAll(times, unused -> batch(calls));
        Arrays.sort(times);
        return times[BATCHES / 2];
    }

    private double batch(int calls) {
        device.synchronize();
        long start = System.nanoTime();
        for (int i = 0; i < calls; i++) {
            call.accept(number++);
        }
        device.synchronize();
        return (System.nanoTime() - start) / 1e3 / calls;
    }
}
