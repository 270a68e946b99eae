package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TasksTest {
    private static final JavaSparkContext SPARK = JavaSparkContext.fromSparkContext(LocalSpark.SPARK.sparkContext());

    private static final AtomicInteger RUNNING = new AtomicInteger();
    private static final Phaser FIRST_TRIES = new Phaser(2);

    @Test
    void tasksShareADeviceAndKeepParallelStreamsOnTheirOneCore() {
        TaskRunner runner = TaskRunner.of(SPARK, TaskDevice.Rule.AUTO);

        List<String> seen = SPARK.parallelize(List.of(1, 2, 3, 4), 4)
                .map(unused -> runner.run(device -> System.identityHashCode(device.device()) + " with "
                        + IntStream.range(0, 100_000)
                                .parallel()
                                .mapToObj(at -> Thread.currentThread())
                                .distinct()
                                .count()))
                .collect();

        assertThat(Set.copyOf(seen))
                .containsExactly(
                        System.identityHashCode(TaskDevice.of(TaskDevice.Rule.AUTO, Optional.empty(), 1)
                                        .device()) + " with 1");
    }

    @Test
    void workThatLacksMemoryBesideOtherWorkIsDoneAgainAlone() {
        TaskRunner runner = TaskRunner.of(SPARK, TaskDevice.Rule.AUTO);

        List<String> results = SPARK.parallelize(List.of(1, 2), 2)
                .map(unused -> runner.onFile(device -> needTheWholeHeap(), (device, error) -> error) + " in attempt "
                        + TaskContext.get().attemptNumber())
                .collect();

        assertThat(results).containsExactly("1 at once in attempt 0", "1 at once in attempt 0");
    }

    private static String needTheWholeHeap() {
        RUNNING.incrementAndGet();
        try {
            if (FIRST_TRIES.getPhase() == 0) {
                FIRST_TRIES.arriveAndAwaitAdvance();
                throw new OutOfMemoryError("Java heap space");
            }
            LockSupport.parkNanos(50_000_000);
            return RUNNING + " at once";
        } finally {
            RUNNING.decrementAndGet();
        }
    }

    @Test
    void twinTasksLeaveOneWholeFile(@TempDir Path folder) throws IOException {
        ClusterFiles cluster = ClusterFiles.of(SPARK);
        String uri = RemoteFiles.uri(folder);
        byte[] content = new byte[200_000];
        new Random(1).nextBytes(content);
        cluster.storage(cluster.qualified(uri)).write("c/0", new byte[] {1});

        SPARK.parallelize(List.of(1, 2, 3, 4, 5, 6), 6)
                .foreach(unused -> cluster.storage(cluster.qualified(uri)).write("c/0", content));

        assertThat(Pictures.names(folder.resolve("c"))).containsExactly("0");
        assertThat(Files.readAllBytes(folder.resolve("c/0"))).isEqualTo(content);
    }
}
