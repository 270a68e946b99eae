package filtersmith.benchmarks.gpu;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Repeats a short timing while the host is slow to launch, which can otherwise multiply it. */
final class BusyHost {
    private static final int TRIES = 5;
    private static final int PROBE_CALLS = 100;
    private static final int PROBE_BYTES = 256;
    private static final Duration PAUSE = Duration.ofMillis(100);
    /** Launching does not bound a call this long, even on a busy host. */
    private static final double LONG_MICROS = 200;

    private final Uploads uploads;
    private final DeviceCopy copy;
    private final long address;
    private final double usualNanos;

    BusyHost(Uploads uploads) {
        this.uploads = uploads;
        copy = new DeviceCopy(uploads.device().stream());
        address = uploads.allocate(2 * PROBE_BYTES);
        usualNanos = DoubleStream.generate(this::probeNanos).limit(20).min().orElseThrow();
    }

    /** Returns the least of the timings, which end with the first that nothing seems to have disturbed. */
    double outwait(DoubleSupplier micros) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < TRIES; i++) {
            boolean busyBefore = isBusy();
            least = Math.min(least, micros.getAsDouble());
            if (Double.isNaN(least) || least > LONG_MICROS || !(busyBefore || isBusy())) {
                return least;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        System.out.println("The host stays busy, so the next row may be too slow.");
        return least;
    }

    private boolean isBusy() {
        return probeNanos() > 2 * usualNanos;
    }

    private double probeNanos() {
        uploads.device().synchronize();
        long start = System.nanoTime();
        for (int i = 0; i < PROBE_CALLS; i++) {
            copy.run(address, address + PROBE_BYTES, PROBE_BYTES);
        }
        uploads.device().synchronize();
        return (double) (System.nanoTime() - start);
    }
}
