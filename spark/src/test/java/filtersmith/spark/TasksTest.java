package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TasksTest {
    private static final JavaSparkContext SPARK = JavaSparkContext.fromSparkContext(Fixtures.SPARK.sparkContext());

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
    void aGpuThatCannotBeOpenedIsNamed() {
        Optional<String> absent = Optional.of("999");

        assertThat(TaskDevice.of(TaskDevice.Rule.AUTO, absent, 1).label())
                .startsWith("cpu, because GPU 999 cannot be opened");
        assertThat(assertThrows(IllegalStateException.class, () -> TaskDevice.of(TaskDevice.Rule.CUDA, absent, 1)))
                .hasMessageThat()
                .contains("GPU 999");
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

        assertThat(Fixtures.names(folder.resolve("c"))).containsExactly("0");
        assertThat(Files.readAllBytes(folder.resolve("c/0"))).isEqualTo(content);
    }
}
