package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import filtersmith.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
@Tag("gpu-quick")
final class CommandGpuTest extends CommandTest {
    @BeforeEach
    void needsAGpu() {
        try (Device best = Device.best()) {
            assumeTrue(best.name().startsWith("cuda"), best.description());
        }
    }

    @Test
    void cudaWritesTheSameFilesAsTheCpu() throws IOException {
        write("Sharpen.java", SHARPEN);
        write(
                "in.ppm",
                "P6 131 67 255\n"
                        + bytes(new Random(1).ints(3 * 131 * 67, 0, 256).toArray()));
        compare("in.ppm", "ppm", path("Sharpen.java") + ":amount=0.5", "box:size=5");
        compare("in.ppm", "y4m");
        compare("cpu.y4m", "ppm", "--matrix=bt709");
        compare("cpu.y4m", "nv12", "dilate:size=3");
    }

    @Test
    void cudaMeasuresTheSameObjectsAsTheCpu() throws IOException {
        write(
                "in.pgm",
                "P5 131 67 255\n" + bytes(new Random(2).ints(131 * 67, 0, 256).toArray()));
        declareNoData("in.pgm", 7);
        List<String> work = List.of("--objects", "threshold:level=otsu", "label:connectivity=4");
        Stream<String> start = Stream.of("measure", "--device", "cuda", "-i", path("in.pgm"));
        assertThat(run(Stream.concat(start, work.stream()).toArray(String[]::new))
                        .succeeds()
                        .text())
                .isEqualTo(measure("in.pgm", work.toArray(String[]::new))
                        .succeeds()
                        .text());
    }

    @Test
    void cudaStreamsTheSameFilesAndNumbersAsTheCpu() throws IOException {
        draw("seed.pgm", 9, "1924 7381 2965");
        apply("seed.pgm", "in.tif", "convert:to=16u,scale=7000", "resize:size=2101x1703")
                .succeeds();
        compare("in.tif", "tif", "--budget=16m", "median:size=5", "equalize", "rotate:degrees=10");
        assertThat(run("measure", "--device", "cuda", "-i", path("in.tif"), "--budget=4m", "dilate:size=7")
                        .succeeds()
                        .columns("count", "min", "max", "sum"))
                .isEqualTo(measure("in.tif", "dilate:size=7").succeeds().columns("count", "min", "max", "sum"));
    }

    private void compare(String input, String format, String... more) throws IOException {
        apply(input, "cpu." + format, more).succeeds();
        Stream<String> start = Stream.of("apply", "--device", "cuda", "-i", path(input), "-o", path("cuda." + format));
        assertThat(run(Stream.concat(start, Stream.of(more)).toArray(String[]::new))
                        .succeeds()
                        .err())
                .contains("Used cuda:0");
        assertThat(Files.mismatch(folder.resolve("cpu." + format), folder.resolve("cuda." + format)))
                .isEqualTo(-1);
    }
}
