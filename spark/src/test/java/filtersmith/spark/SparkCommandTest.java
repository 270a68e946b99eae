package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.spark.Pictures.noise;
import static filtersmith.spark.Pictures.samples;
import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.Statistics;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SparkCommandTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final StringWriter err = new StringWriter();
    private Runnable atStart = () -> {};
    private Image picture;

    @BeforeEach
    void writeInputs() throws IOException {
        picture = Pictures.write(noise(PixelType.U8, Layout.C1, 600, 33), folder.resolve("in/a.tif"));
        Pictures.write(noise(PixelType.U8, Layout.C1, 9, 7), folder.resolve("in/b.png"));
        Files.writeString(folder.resolve("in/c.png"), "no picture");
    }

    private int run(String words) {
        return SparkCommand.run(
                () -> {
                    atStart.run();
                    return JavaSparkContext.fromSparkContext(LocalSpark.SPARK.sparkContext());
                },
                List.of(words.replace("@", RemoteFiles.uri(folder)).split(" ")),
                out,
                new PrintWriter(err, true));
    }

    @Test
    void aUsersFilterRunsOnAFolderWithoutItsSource() throws IOException {
        Path source = Files.writeString(folder.resolve("Less.java"), """
                import filtersmith.*;

                @Filter(types = PixelType.U8, layouts = Layout.C1)
                final class Less {
                    @Kernel
                    static int apply(@Radius(0) IntWindow in, int amount) {
                        return in.at(0, 0) - amount;
                    }
                }
                """);
        atStart = () -> assertThat(source.toFile().delete()).isTrue();

        int status =
                run("apply -i @/in -o @/out --format png --border mirror gaussian:sigma=2 " + source + ":amount=7");

        assertThat(err.toString()).contains("Wrote 2 of 3 files");
        assertThat(status).isEqualTo(1);
        byte[] expected = samples(GaussianFilter.of(2).withBorder(Border.MIRROR).run(picture));
        for (int at = 0; at < expected.length; at++) {
            expected[at] = (byte) Math.max(0, Byte.toUnsignedInt(expected[at]) - 7);
        }
        assertThat(samples(folder.resolve("out/a.png"))).isEqualTo(expected);
        assertThat(out.toString(UTF_8)).containsMatch("(?s)^file,output,device,error\n.*/in/c.png,,cpu,.+");
    }

    @Test
    void measureWritesATableThatNamesTheBadFile() throws IOException {
        assertThat(run("measure -i @/in -o @/table.csv --percentiles 50")).isEqualTo(1);

        List<String> lines = Files.readAllLines(folder.resolve("table.csv"));
        assertThat(lines).hasSize(4);
        assertThat(lines.get(0)).isEqualTo("file,page,channel,count,min,max,mean,deviation,sum,device,error,p50");
        assertThat(lines.get(1)).contains("/in/a.tif,1,0,19800,");
        assertThat(lines.get(1)).contains("," + (long) Statistics.of(picture).sum() + ",cpu,,");
        assertThat(lines.get(3)).containsMatch("/in/c.png,{9}cpu,.{9}");
    }

    @ParameterizedTest
    @CsvSource({"--percentiles 5/50 median:size=3", "--bins 5 convert:to=32f", "-i @/in/a.tif box:size=3", "KERNEL"})
    void theMeasurementsOfPartsMergeIntoTheCommandsTable(String words) throws IOException {
        Path kernel = Files.writeString(folder.resolve("Steep.java"), """
                import filtersmith.*;

                @Filter(types = PixelType.U8, layouts = Layout.C1)
                final class Steep {
                    @Kernel
                    static void apply(@Radius(2) IntWindow in, Sum slopes, Max steepest) {
                        slopes.add(in.at(2, 1) - in.at(-1, -2) / 2);
                        steepest.add(in.at(1, 0) - in.at(0, 0));
                    }
                }
                """);
        Path input = folder.resolve("holes.tif");
        ImageFiles.write(Page.of(picture).with(Metadata.NONE.withNoData(7.0)), input);
        String steps = words.replace("KERNEL", kernel.toString());
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        assertThat(run("measure -i @/holes.tif " + steps)).isEqualTo(0);
        out.writeTo(whole);
        out.reset();
        assertThat(err.toString()).contains("\n1 on cpu");

        assertThat(run("measure -i @/holes.tif --part 301x17 " + steps)).isEqualTo(0);

        assertThat(err.toString()).containsMatch("\n([4-9]|\\d\\d) on cpu");
        assertThat(rounded(out)).isEqualTo(rounded(whole));
    }

    /** Floating sums are added in another order. */
    private static String rounded(ByteArrayOutputStream table) {
        return table.toString(UTF_8).replaceAll("(\\.\\d{6})\\d+", "$1");
    }

    @Test
    void whatNeedsTheWholeRasterIsMeasuredByOneTask() {
        assertThat(run("measure -i @/in/a.tif --part 99x9 --objects threshold:level=250 label"))
                .isEqualTo(0);

        assertThat(err.toString()).contains("\n1 on cpu");
    }

    @Test
    void aStoreIsWrittenByParts() throws IOException {
        int status = run("apply -i @/in/a.tif -o @/out.zarr --part 512x512 --device cpu gaussian:sigma=2 equalize");

        assertThat(err.toString()).contains("4 on cpu");
        assertThat(status).isEqualTo(0);
        assertThat(samples(folder.resolve("out.zarr")))
                .isEqualTo(
                        samples(GaussianFilter.of(2).then(EqualizeFilter.of()).run(picture)));
    }

    @Test
    void aFileIsNotFilteredInPlace() throws IOException {
        assertThat(run("apply -i @/in/a.tif -o @/in/a.tif box:size=3")).isEqualTo(1);

        Files.copy(folder.resolve("in/a.tif"), folder.resolve("a.csv"));
        assertThat(run("measure -i @/a.csv -o @/a.csv")).isEqualTo(1);

        assertThat(err.toString()).containsMatch("(?s)would replace the input.*would replace the input");
        assertThat(Files.mismatch(folder.resolve("in/a.tif"), folder.resolve("a.csv")))
                .isEqualTo(-1);
        assertThat(samples(folder.resolve("in/a.tif"))).isEqualTo(samples(picture));
    }

    @Test
    void wrongUsageIsFoundBeforeSparkStarts() {
        atStart = () -> {
            throw new AssertionError("Spark was started.");
        };

        assertThat(run("apply -i @/in -o @/out gausian:sigma=1")).isEqualTo(2);
        assertThat(run("apply -i @/in -o @/out --bordr mirror")).isEqualTo(2);
        assertThat(run("apply -i @/in box:size=3")).isEqualTo(2);
        assertThat(run("measure -i @/in --objects --histogram")).isEqualTo(2);

        assertThat(err.toString()).contains("Did you mean 'gaussian'?");
        assertThat(err.toString()).contains("Did you mean '--border'?");
    }
}
