package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Size;
import filtersmith.io.PageReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A small budget sends a small page tile by tile. */
final class LargePagesTest extends CommandTest {
    private static final String BUDGET = "--budget=12m";

    private static final String COUNTING = """
            import filtersmith.*;

            @Filter(types = PixelType.U16)
            final class %s {
                @Kernel
                static void apply(@Radius(2) IntWindow in, %s Count rising, Max steepest) {
                    if (in.at(0, 2) > in.at(0, -2) %s) {
                        rising.add();
                    }
                    steepest.add(in.at(0, 1) - in.at(0, 0));
                }
            }
            """;

    /** Has 1.8 MB of samples, and zeros in its margin. */
    @BeforeEach
    void writeScene() throws IOException {
        draw("seed.pgm", 65_535, "1924 7381 2965");
        apply("seed.pgm", "in.tif", "convert:to=16u,scale=7000", "resize:size=1000x890", "pad:margin=5")
                .succeeds();
    }

    private static String[] with(String first, String words) {
        return Stream.concat(Stream.of(first), Stream.of(words.split(" ")).filter(word -> !word.isEmpty()))
                .toArray(String[]::new);
    }

    private boolean isTiled(String name) throws IOException {
        try (PageReader reader = PageReader.open(folder.resolve(name))) {
            return reader.raster(0).chunk().equals(new Size(256, 256));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "box:size=5 threshold:level=otsu", "--input=IN subtract convert:to=8u"})
    void applyGivesTheSamePixels(String steps) throws IOException {
        String words = steps.replace("IN", path("in.tif"));
        apply("in.tif", "whole.tif", with("--alpha=keep", words)).succeeds();
        apply("in.tif", "tiles.tif", with(BUDGET, words)).succeeds();
        assertThat(isTiled("whole.tif")).isFalse();
        assertThat(isTiled("tiles.tif")).isTrue();
        assertThat(Arrays.mismatch(samples("tiles.tif"), samples("whole.tif"))).isEqualTo(-1);
    }

    @ParameterizedTest
    @CsvSource({
        "--percentiles=5/50 box:size=3, count min max sum p5 p50",
        "--bins=7 convert:to=32f, low high count",
        "--input=IN box:size=9, count mse"
    })
    void measureGivesTheSameTable(String steps, String columns) throws IOException {
        declareNoData("in.tif", 0);
        assertSameTable(steps.replace("IN", path("in.tif")), columns.split(" "));
    }

    @Test
    void soDoesAKernelOfOnesOwn() throws IOException {
        write("Placed.java", COUNTING.formatted("Placed", "@Y int y,", "&& y > 700"));
        assertSameTable(path("Placed.java"), "rising", "steepest", "steepest_x", "steepest_y");
        declareNoData("in.tif", 0);
        write("Rising.java", COUNTING.formatted("Rising", "", ""));
        assertSameTable(path("Rising.java"), "rising", "steepest", "steepest_x", "steepest_y");
    }

    private void assertSameTable(String words, String... columns) {
        Outcome tiled = run(
                new byte[0], true, with("measure", "--device=cpu -i " + path("in.tif") + " " + BUDGET + " " + words));
        assertThat(tiled.succeeds().err()).contains("100% measured");
        assertThat(tiled.columns(columns))
                .isEqualTo(measure("in.tif", with("--alpha=keep", words))
                        .succeeds()
                        .columns(columns));
    }

    @Test
    void whatNeedsTheWholeImageIsRefusedBeforeItStarts() throws IOException {
        apply("in.tif", "out.tif", "--budget=5m", "label").fails(1, "in.tif", "label needs the whole image");
        apply("in.tif", "out.tif", "--budget=5m", "fillholes").fails(1, "in.tif", "whole");
        apply("in.tif", "out.png", "--budget=5m", "box:size=3").fails(1, "PNG is written from the whole picture");
        measure("in.tif", "--budget=5m", "--objects").fails(1, "--objects needs the whole image");
        apply("in.tif", "out.zarr", "--budget=1m", "--chunk=1024x1024", "box:size=3")
                .fails(1, "one 1010x900 cell", "about 7 times the budget");
        apply("in.tif", "out.tif", "--budget=12").fails(2, "--budget", "512m");
        assertThat(names("")).containsExactly("in.tif", "seed.pgm");

        apply("in.tif", "small.png", "--budget=5m", "crop:x=0,y=0,size=30x20").succeeds();
        assertThat(raster("small.png").getWidth()).isEqualTo(30);
    }

    @Test
    void damageOnTheWayNamesTheInputAndLeavesNoOutput() throws IOException {
        byte[] file = Files.readAllBytes(folder.resolve("in.tif"));
        Arrays.fill(file, file.length / 2, file.length * 3 / 4, (byte) -1);
        Files.write(folder.resolve("in.tif"), file);
        apply("in.tif", "out.tif", BUDGET, "box:size=3").fails(1, "in.tif: The TIFF file is damaged");
        assertThat(names("")).containsExactly("in.tif", "seed.pgm");
    }

    @Test
    void aSmallHeapTakesALargerPageAndRefusesBadFilesByName() throws IOException, InterruptedException {
        Files.createDirectory(folder.resolve("all"));
        apply("in.tif", "all/large.tif", "--budget=32m", "pad:margin=2500").succeeds();
        byte[] good = Files.readAllBytes(folder.resolve("in.tif"));
        Files.write(folder.resolve("all/cut.tif"), Arrays.copyOf(good, good.length / 2));
        Files.write(folder.resolve("all/wide.tif"), claiming(2_000_000_000, 2));
        Files.write(folder.resolve("all/empty.tif"), claiming(40_000, 30_000));
        write("all/vast.pgm", "P5 30000 30000 255 x");
        ProcessBuilder command = process("apply", "--device=cpu", "-i", path("all"), "-o", path("out"), "box:size=3");
        List<String> words = new ArrayList<>(command.command());
        words.add(1, "-Xmx64m");
        Process running = command.command(words).redirectErrorStream(true).start();
        String said = new String(running.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertWithMessage(said).that(running.waitFor()).isEqualTo(1);
        for (String refusal :
                List.of("cut.tif: .*truncated", "wide.tif: A size of", "empty.tif: .*truncated", "vast.pgm: ")) {
            assertThat(said).containsMatch(refusal);
        }
        assertThat(said).doesNotContainMatch("Exception|ran out of memory");
        assertWithMessage(said).that(names("out")).containsExactly("large.tif");
        apply("in.tif", "soft.tif", "pad:margin=1", "box:size=3").succeeds();
        assertThat(measure("out/large.tif", "--budget=32m").succeeds().columns("count", "sum"))
                .isEqualTo(6010 * 5900 + "," + measure("soft.tif").columns("sum"));
    }

    /** Returns a TIFF file of one uncompressed strip that it does not have. */
    private static byte[] claiming(int width, int height) {
        int[][] tags = {{256, width}, {257, height}, {258, 16}, {262, 1}, {273, 8}};
        ByteBuffer file = ByteBuffer.allocate(74).putInt(0x4D4D002A).putInt(8).putShort((short) tags.length);
        for (int[] tag : tags) {
            file.putShort((short) tag[0]).putShort((short) 4).putInt(1).putInt(tag[1]);
        }
        byte[] bytes = new byte[file.capacity()];
        file.get(0, bytes);
        return bytes;
    }
}
