package filtersmith.benchmarks.cpu.measure;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.BooleanSupplier;

/**
 * One job, as we do it and as a peer does.
 *
 * @param agree compares the results of the latest run of each
 */
record Heat(String name, String picture, Peer peer, Runnable ours, Runnable theirs, BooleanSupplier agree) {
    enum Peer {
        OPENCV,
        PLAIN_JAVA
    }

    static final String HEADER = "filter,variant,ours_us,opencv_us,plain_us";

    private static final int FEWEST_CALLS = 4;
    private static final long JAVA_NANOS = 400_000_000;
    private static final long NATIVE_NANOS = 100_000_000;

    void warmUp() {
        ours.run();
        if (peer == Peer.PLAIN_JAVA) {
            theirs.run();
        }
    }

    /** Times and checks both, and returns a line of the results. */
    String run() {
        long own = micros(ours, JAVA_NANOS);
        long other = micros(theirs, peer == Peer.OPENCV ? NATIVE_NANOS : JAVA_NANOS);
        if (!agree.getAsBoolean()) {
            throw new AssertionError(name + " of " + picture + " differs from the result of " + peer + ".");
        }
        return name + "," + picture + "," + own + (peer == Peer.OPENCV ? "," + other + "," : ",," + other);
    }

    /** Returns the least CPU time of a call, among those that fill some time. */
    private static long micros(Runnable call, long nanos) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (long calls = 0, spent = 0; calls < FEWEST_CALLS || spent < nanos; calls++) {
            long start = clock.getCurrentThreadCpuTime();
            call.run();
            long taken = clock.getCurrentThreadCpuTime() - start;
            least = Math.min(least, taken);
            spent += taken;
        }
        return least / 1000;
    }
}
