package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A step means on a video what it means on a picture of its frame. */
final class VideoMeaningTest extends CommandTest {
    private static final String START = "YUV4MPEG2 W4 H2 F25:1 C420jpeg\nFRAME\n";
    private static final String NO_COLOUR = bytes(128, 128, 128, 128);
    private static final String GRAY = START + bytes(40, 90, 140, 190, 60, 110, 160, 210) + NO_COLOUR;
    private static final String RED = START + bytes(81).repeat(8) + bytes(90, 90, 240, 240);

    private String kernel(String name, String annotations, String body) throws IOException {
        write(name + ".java", """
                import filtersmith.*;

                %s
                final class %s {
                    @Kernel
                    static float apply(@Radius(0) FloatWindow in, @Channel int c) { return %s; }
                }
                """.formatted(annotations, name, body));
        return path(name + ".java");
    }

    private static String tenBits(int y, int u, int v) {
        return "YUV4MPEG2 W1 H1 C444p10\nFRAME\n" + bytes(y & 255, y >> 8, u & 255, u >> 8, v & 255, v >> 8);
    }

    private static String hint(Outcome refusal) {
        refusal.fails(1);
        Matcher step = Pattern.compile("convert:\\S*\\w").matcher(refusal.err());
        assertThat(step.find()).isTrue();
        return step.group();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "convert:scale=1.2",
                "threshold:level=100",
                "gradient:size=3",
                "sobel convert:to=8u",
                "--border constant:0 box:size=3",
                "--planes each --border constant:0 box:size=3",
                "--planes luma threshold:level=100"
            })
    void aGrayVideoStaysGray(String steps) throws IOException {
        write("in.y4m", GRAY);
        apply("in.y4m", "out.y4m", steps.split(" ")).succeeds();
        assertThat(read("out.y4m")).endsWith(NO_COLOUR);
        assertThat(read("out.y4m")).isNotEqualTo(GRAY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threshold:level=100", "swap:order=1/2/0", "gray", "channel:index=2 box:size=3"})
    void filteringAVideoEqualsFilteringItsPicture(String steps) throws IOException {
        write("in.y4m", GRAY.replace(NO_COLOUR, bytes(100, 150, 170, 90)));
        apply("in.y4m", "direct.y4m", steps.split(" ")).succeeds();
        apply("in.y4m", "frame.png").succeeds();
        apply("frame.png", "indirect.i420", steps.split(" ")).succeeds();
        assertThat(read("direct.y4m")).isEqualTo(START + read("indirect.i420"));
    }

    @Test
    void grayMakesARedVideoGray() throws IOException {
        write("in.y4m", RED);
        apply("in.y4m", "out.y4m", "gray").succeeds();
        assertThat(read("out.y4m")).isEqualTo(START + bytes(81).repeat(8) + NO_COLOUR);
    }

    @Test
    void aSepiaKernelGivesSepia() throws IOException {
        String sepia =
                kernel("Sepia", "@Filter(layouts = Layout.C3)", "in.at(0, 0, 1) * (c == 0 ? 1.2f : c == 1 ? 1 : 0.7f)");
        write("in.y4m", START + bytes(126).repeat(8) + NO_COLOUR);
        apply("in.y4m", "out.y4m", sepia).succeeds();
        apply("out.y4m", "out.png").succeeds();
        assertNear(raster("out.png").getPixel(1, 1, (double[]) null), 1, 154, 128, 90);
    }

    @Test
    void whiteIs65535InDeepVideo() throws IOException {
        String invert = kernel("Invert", "@Filter(types = PixelType.U16)", "65535 - in.at(0, 0)");
        write("in.y4m", tenBits(300, 480, 560));
        apply("in.y4m", "out.y4m", invert).succeeds();
        assertThat(read("out.y4m")).isEqualTo(tenBits(64 + 940 - 300, 544, 464));

        write("shallow.y4m", START + bytes(60).repeat(8) + NO_COLOUR);
        apply("shallow.y4m", "out.y4m", hint(apply("shallow.y4m", "out.y4m", invert)), invert)
                .succeeds();
        assertThat(read("out.y4m")).isEqualTo(START + bytes(16 + 235 - 60).repeat(8) + NO_COLOUR);
    }

    @Test
    void theHintForAn8uKernelLeadsToTheRightDeepVideo() throws IOException {
        String invert = kernel("Invert", "@Filter(types = PixelType.U8)", "255 - in.at(0, 0)");
        write("in.y4m", tenBits(356, 512, 512));
        apply("in.y4m", "out.y4m", hint(apply("in.y4m", "out.y4m", invert)), invert)
                .succeeds();
        assertThat(read("out.y4m")).isEqualTo(tenBits(64 + 940 - 356, 512, 512));
    }

    @ParameterizedTest
    @ValueSource(strings = {"convert:to=32f", "convert:to=16s,scale=0.4999924"})
    void theHintForAnotherTypeKeepsTheBrightness(String step) throws IOException {
        write("in.y4m", tenBits(700, 480, 560));
        apply("in.y4m", "out.y4m", step, hint(apply("in.y4m", "out.y4m", step))).succeeds();
        assertThat(read("out.y4m")).isEqualTo(read("in.y4m"));
    }

    @Test
    void channelsThatTheVideoLacksAreNotDroppedUnasked() throws IOException {
        String fourChannels = kernel("Four", "@Filter @Output(layout = Layout.C4)", "c == 3 ? 9 : in.at(0, 0, 0)");
        write("in.y4m", GRAY);
        apply("in.y4m", "out.y4m", fourChannels).fails(1, "in.y4m", "--alpha drop");
        apply("in.y4m", "out.y4m", "--alpha", "drop", fourChannels).succeeds();
        assertThat(read("out.y4m")).isEqualTo(GRAY);
        apply("in.y4m", "out.y4m", "--planes", "luma", fourChannels).fails(1, "step gray");
        apply("in.y4m", "out.y4m", "--planes", "luma", fourChannels, "gray").succeeds();
    }

    @Test
    void theFieldsOfInterlacedVideoDoNotMix() throws IOException {
        write("in.y4m", "YUV4MPEG2 W2 H8 It\nFRAME\n" + bytes(200, 200, 40, 40).repeat(4) + NO_COLOUR.repeat(2));
        apply("in.y4m", "out.y4m", "column:weights=1/2/1,divisor=4").succeeds();
        assertThat(read("out.y4m")).isEqualTo(read("in.y4m"));
    }

    @Test
    void theOldTagAloneMakesAVideo444() throws IOException {
        write("in.y4m", "YUV4MPEG2 W2 H1 XYSCSS=444\nFRAME\n" + bytes(120, 235, 100, 128, 170, 128));
        apply("in.y4m", "out.png").succeeds();
        assertNear(samples("out.png"), 1, 188, 98, 65, 255, 255, 255);
    }

    @Test
    void deepVideoBecomesAnImageAndComesBack() throws IOException {
        write("in.y4m", tenBits(500, 400, 600));
        apply("in.y4m", "frame.png").succeeds();
        assertNear(samples("frame.png"), 1, 41642, 30840, 18102);
        apply("frame.png", "back.y4m", "--pixel-format", "yuv444p10le").succeeds();
        assertThat(read("back.y4m")).endsWith("C444p10 XCOLORRANGE=LIMITED\nFRAME\n" + bytes(244, 1, 144, 1, 88, 2));
        apply("frame.png", "deepest.y4m").succeeds();
        assertThat(read("deepest.y4m")).contains("C420p16");
        apply("frame.png", "raw.p010").succeeds();
        apply("raw.p010", "again.png", "--size", "1x1").succeeds();
        assertNear(samples("again.png"), 0, samples("frame.png"));
    }

    @Test
    void highDefinitionIsBt709InBothDirections() throws IOException {
        write(
                "in.i420",
                bytes(63).repeat(1280) + bytes(102).repeat(640) + bytes(240).repeat(640));
        assertThat(apply("in.i420", "red.png", "--size", "1280x1").succeeds().err())
                .contains("--matrix bt709");
        assertNear(raster("red.png").getPixel(0, 0, (double[]) null), 1, 255, 0, 0);
        apply("red.png", "back.i420").succeeds();
        assertThat(read("back.i420")).isEqualTo(read("in.i420"));
    }

    @Test
    void aTruncatedFrameIsNamedAndNothingIsReplaced() throws IOException {
        write("in.y4m", GRAY + "FRAME\nabc");
        write("out.y4m", "old");
        apply("in.y4m", "out.y4m", "box:size=3").fails(1, "in.y4m", "truncated", "frame 2");
        assertThat(read("out.y4m")).isEqualTo("old");
    }
}
