package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image8uC1;
import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageWriter;
import filtersmith.io.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps that look back, and steps that are repeated. */
final class TimeTest extends CommandTest {
    private static final int FRAMES = 200;
    private static final int LUMA = 16;
    private static final int FRAME_BYTES = LUMA * 3 / 2;

    private static final String BACKGROUND = """
            import filtersmith.*;
            @Filter(types = PixelType.U8)
            @Output(type = PixelType.F32)
            final class Trail {
                @Kernel
                static float apply(@Radius(0) FloatWindow now, @Radius(0) FloatWindow twoBack,
                        @Radius(0) @Input(type = PixelType.F32) FloatWindow last) {
                    return last.at(0, 0) / 2 + now.at(0, 0) - twoBack.at(0, 0);
                }
            }
            """;

    private static int noise(int frame, int sample) {
        return new SplittableRandom(1000L * Math.max(0, frame) + sample).nextInt(256);
    }

    private static int change(int frame, int sample) {
        return Math.abs(noise(frame, sample) - noise(frame - 1, sample));
    }

    /** Returns 4x4 frames of 4:2:0. */
    private static String video(String scan, IntStream frames, IntBinaryOperator sample) {
        return frames.mapToObj(frame -> "FRAME\n"
                        + bytes(IntStream.range(0, FRAME_BYTES)
                                .map(i -> sample.applyAsInt(frame, i))
                                .toArray()))
                .collect(Collectors.joining("", "YUV4MPEG2 W4 H4 F25:1 " + scan + " C420jpeg\n", ""));
    }

    /** Writes pages of one pixel, whose sample is 5 times the square of the page's index. */
    private void stack(String name, int pages, IntFunction<Metadata> metadata) throws IOException {
        try (Device device = Device.cpu(1);
                PageWriter writer = PageWriter.create(
                        folder.resolve(name),
                        WriteOptions.of(FileFormat.ofName(Path.of(name)).orElseThrow()))) {
            for (int page = 0; page < pages; page++) {
                writer.write(Page.of(Image8uC1.from(new byte[] {(byte) (5 * page * page)}, 1, 1, device))
                        .with(metadata.apply(page)));
            }
            writer.commit();
        }
    }

    private static Metadata withAxes(String names, int... lengths) {
        return Metadata.NONE.withAxes(new Axes(IntStream.range(0, lengths.length)
                .mapToObj(i -> new Axes.Axis(names.charAt(i), lengths[i], OptionalDouble.empty(), ""))
                .toList()));
    }

    private String means(String name, String... more) {
        return measure(name, more).succeeds().columns("max").replace(".0", "");
    }

    @ParameterizedTest
    @CsvSource({"Ip, each", "It, each", "Ip, luma", "Ib, luma"})
    void eachPlaneAndFieldHasItsOwnPast(String scan, String planes) throws IOException {
        write("in.y4m", video(scan, IntStream.range(0, FRAMES), TimeTest::noise));
        IntBinaryOperator expected =
                (frame, i) -> i < LUMA || planes.equals("each") ? change(frame, i) : noise(frame, i);
        apply("in.y4m", "out.y4m", "--planes", planes, "framedifference").succeeds();
        assertThat(read("out.y4m")).isEqualTo(video(scan, IntStream.range(0, FRAMES), expected));
        apply("in.y4m", "one.y4m", "--planes", planes, "--frame", "8", "difference:earlier=1")
                .succeeds();
        assertThat(read("one.y4m")).isEqualTo(video(scan, IntStream.of(7), expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ip", "It"})
    void aChosenFrameIsThatOfTheWholeRunInEveryOutput(String scan) throws IOException {
        String step = "temporaldenoise:motion=2";
        write("in.y4m", video(scan, IntStream.range(0, 9), TimeTest::noise));
        apply("in.y4m", "all.i420", step).succeeds();
        apply("in.y4m", "one.i420", "--frame", "9", step).succeeds();
        assertThat(read("one.i420")).isEqualTo(read("all.i420").substring(8 * FRAME_BYTES));
        apply("in.y4m", "all.tif", step).succeeds();
        apply("in.y4m", "one.png", "--frame", "9", step).succeeds();
        apply("in.y4m", "plain.png", "--frame", "9").succeeds();
        assertThat(samples("one.png")).isEqualTo(samples(pages("all.tif").get(8)));
        assertThat(samples("one.png")).isNotEqualTo(samples("plain.png"));
        apply("in.y4m", "none.png", "--frame", "10", step).fails(1, "The last is 9");
    }

    @Test
    void aFurtherInputGoesWithTheEarlierFrames() throws IOException {
        write("in.y4m", "YUV4MPEG2 W1 H1 Cmono\nFRAME\n" + bytes(10) + "FRAME\n" + bytes(30) + "FRAME\n" + bytes(90));
        write("dark.y4m", "YUV4MPEG2 W1 H1 Cmono\nFRAME\n" + bytes(1) + "FRAME\n" + bytes(2) + "FRAME\n" + bytes(4));
        apply("in.y4m", "all.y4m", "-i", path("dark.y4m"), "subtract", "framedifference")
                .succeeds();
        assertThat(means("all.y4m")).isEqualTo("0 19 58");
        apply("in.y4m", "one.y4m", "-i", path("dark.y4m"), "--frame", "3", "subtract", "framedifference")
                .succeeds();
        assertThat(means("one.y4m")).isEqualTo("58");
    }

    @Test
    void measuredPlanesHaveTheirOwnPasts() throws IOException {
        write("in.y4m", video("Ip", IntStream.range(0, 3), (frame, i) -> frame * frame * (i < LUMA ? 1 : i / 4)));
        assertThat(means("in.y4m", "--planes", "each", "framedifference")).isEqualTo("0 0 0 1 4 5 3 12 15");
        assertThat(means("in.y4m", "--planes", "each", "--frame", "3", "framedifference"))
                .isEqualTo("3 12 15");
    }

    @Test
    void aStackIsFollowedAlongItsTimeAxisOnly() throws IOException {
        stack("in.tif", 6, page -> withAxes("XYCT", 1, 1, 2, 3));
        apply("in.tif", "out.tif", "framedifference").succeeds();
        assertThat(means("out.tif")).isEqualTo("0 0 20 40 60 80");
        assertThat(means("in.tif", "framedifference")).isEqualTo("0 0 20 40 60 80");
        apply("in.tif", "one.tif", "--page", "6", "framedifference").succeeds();
        assertThat(means("one.tif")).isEqualTo("80");
        assertThat(means("in.tif", "--page", "5", "framedifference")).isEqualTo("60");
        stack("slices.tif", 3, page -> withAxes("XYZ", 1, 1, 3));
        assertThat(apply("slices.tif", "out.tif", "framedifference").succeeds().err())
                .contains("no time axis");
        assertThat(means("out.tif")).isEqualTo("0 0 0");
    }

    @Test
    void eachFileOfAFolderIsASequenceOfItsOwn() throws IOException {
        Files.createDirectories(folder.resolve("in"));
        stack("in/a.tif", 3, page -> Metadata.NONE);
        stack("in/b.png", 3, page -> Metadata.NONE.withAnimation(new Animation(Collections.nCopies(3, 0.1), page, 0)));
        apply("in", "out", "framedifference").succeeds();
        assertThat(means("out/a.tif")).isEqualTo("0 5 15");
        assertThat(means("out/b.png")).isEqualTo("0 5 15");
        assertThat(means("in/b.png", "--frame", "3", "framedifference")).isEqualTo("15");
    }

    @Test
    void aPageWithoutDataDoesNotEndThePast() throws IOException {
        stack("in.tif", 5, page -> Metadata.NONE.withNoData(20.0));
        apply("in.tif", "out.tif", "difference:earlier=2").succeeds();
        assertThat(measure("out.tif").succeeds().columns("count", "sum").replace(".0", ""))
                .isEqualTo("1,0 1,5 0,0 1,40 0,0");
    }

    @Test
    void aUsersFilterTakesEarlierFramesAndItsOwnResultInAnotherType() throws IOException {
        stack("in.tif", 4, page -> Metadata.NONE);
        write("Trail.java", BACKGROUND);
        assertThat(means("in.tif", path("Trail.java") + ":earlier=2/result")).isEqualTo("0 5 22.5 51.25");
    }

    @Test
    void aStepIsRepeatedSoOftenOrUntilItSettles() throws IOException {
        draw("in.pgm", 255, "900000");
        apply("in.pgm", "out.png", "dilate:size=3,repeat=2").succeeds();
        assertNear(samples("out.png"), 0, 9, 9, 9, 0, 0, 0);
        assertThat(apply("in.pgm", "out.png", "dilate:size=3,until=0")
                        .succeeds()
                        .err())
                .contains("dilate settled within 6 rounds.");
        assertNear(samples("out.png"), 0, 9, 9, 9, 9, 9, 9);
        assertThat(apply("in.pgm", "out.png", "dilate:until=0,repeat=3")
                        .succeeds()
                        .err())
                .contains("had not settled after 3 rounds");
        draw("dark.pgm", 255, "200000");
        apply("in.pgm", "out.png", "-i", path("dark.pgm"), "subtract:repeat=3").succeeds();
        assertNear(samples("out.png"), 0, 3, 0, 0, 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "box:size=3,repeat=0|from 1",
                "box:size=3,repeat=999999999|0 to 100000",
                "box:size=3,until=-1|such as 0",
                "box:size=3,earlier=1|such as difference",
                "difference:earlier=last|result, or a number",
                "difference|earlier=1",
                "channel:index=0,repeat=2|picks a band once"
            })
    void wrongArgumentsNameTheWayOut(String step, String advice) {
        apply("in.pgm", "out.png", step).fails(2, advice);
    }
}
