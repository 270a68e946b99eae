package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.GaussianFilter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** It runs without Spark on the class path. */
final class TaskDeviceTest {
    private static final ImageFilter FILTER = GaussianFilter.of(2).then(EqualizeFilter.of());

    @Test
    void aGpuThatCannotBeOpenedIsNamed() {
        Optional<String> absent = Optional.of("999");

        assertThat(TaskDevice.of(TaskDevice.Rule.AUTO, absent, 1).label())
                .startsWith("cpu, because GPU 999 cannot be opened");
        assertThat(TaskDevice.of(TaskDevice.Rule.AUTO, Optional.of("GPU-1f"), 1).label())
                .contains("GPU-1f has no number");
        assertThat(assertThrows(IllegalStateException.class, () -> TaskDevice.of(TaskDevice.Rule.CUDA, absent, 1)))
                .hasMessageThat()
                .contains("GPU 999");
    }

    @Test
    @Tag("gpu")
    void tasksAtOnceShareTheAssignedGpuAndGetTheCpusPixels() {
        try (Device best = Device.best()) {
            assumeTrue(best.isGpu(), best.description());
        }
        Optional<String> assigned = Optional.of("0");
        List<CompletableFuture<TaskDevice>> tasks = IntStream.range(0, 8)
                .mapToObj(task -> CompletableFuture.supplyAsync(
                        () -> checked(
                                TaskDevice.of(
                                        task < 4 ? TaskDevice.Rule.AUTO : TaskDevice.Rule.CUDA, assigned, 1 + task % 2),
                                task),
                        work -> new Thread(work).start()))
                .toList();

        for (CompletableFuture<TaskDevice> task : tasks) {
            assertThat(task.join().label()).isEqualTo("cuda:0");
            assertThat(task.join().device())
                    .isSameInstanceAs(tasks.get(0).join().device());
        }
        assertThat(TaskDevice.of(TaskDevice.Rule.CPU, assigned, 1).device().isGpu())
                .isFalse();
        assertThat(TaskDevice.of(TaskDevice.Rule.AUTO, Optional.empty(), 1)
                        .device()
                        .isGpu())
                .isFalse();
    }

    private static TaskDevice checked(TaskDevice task, int number) {
        try (Image picture = Pictures.noise(PixelType.U8, Layout.C3, 301 + number, 203);
                Image there =
                        Image.allocate(PixelType.U8, Layout.C3, picture.width(), picture.height(), task.device())) {
            picture.copyTo(there);
            assertThat(Pictures.samples(FILTER.run(there))).isEqualTo(Pictures.samples(FILTER.run(picture)));
        }
        return task;
    }
}
