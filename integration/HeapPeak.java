import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAccumulator;

/** Runs the command, and prints the most MiB that were alive in the heap, as seen by a full collection every 50 ms. */
final class HeapPeak {
    public static void main(String[] arguments) {
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(() -> most.accumulate(alive()), 0, 50, TimeUnit.MILLISECONDS);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(most.get() >> 20)));
        filtersmith.cli.Main.main(arguments);
    }

    private static long alive() {
        // The first collection only ages soft references.
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
