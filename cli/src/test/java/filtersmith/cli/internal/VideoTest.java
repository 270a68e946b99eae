package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class VideoTest extends CommandTest {
    private static final String HEADER = "YUV4MPEG2 W2 H2 F30000:1001 It A1:1 C420mpeg2 XNOTE=kept\n";

    @ParameterizedTest
    @CsvSource({"420jpeg, 17", "422, 21", "444, 27", "411, 15", "mono, 9"})
    void everySamplingIsFilteredUnderItsOwnHeader(String sampling, int frameBytes) throws IOException {
        String header = "YUV4MPEG2 W3 H3 F24:1 C" + sampling + " XNOTE=kept\n";
        write("in.y4m", header + "FRAME\n" + "a".repeat(frameBytes) + "FRAME Itpp\n" + "x".repeat(frameBytes));
        apply("in.y4m", "out.y4m", "--planes", "each", "convert:offset=1").succeeds();
        assertThat(read("out.y4m"))
                .isEqualTo(header + "FRAME\n" + "b".repeat(frameBytes) + "FRAME Itpp\n" + "y".repeat(frameBytes));
    }

    @Test
    void planesDoNotLeakIntoEachOtherInAPipe() {
        byte[] in = (HEADER + "FRAME\n" + bytes(1, 2, 3, 4, 100, 50)).getBytes(StandardCharsets.ISO_8859_1);
        Outcome outcome = run(
                        in,
                        false,
                        "apply",
                        "--device",
                        "cpu",
                        "-i",
                        "-",
                        "-o",
                        "-",
                        "--planes",
                        "each",
                        "dilate:size=3")
                .succeeds();
        assertThat(outcome.text()).isEqualTo(HEADER + "FRAME\n" + bytes(2, 2, 4, 4, 100, 50));
    }

    @Test
    void aFrameIsPassedOnBeforeTheNextIsRead() {
        String frame = "FRAME\nabcdef";
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<Integer> writtenAtNextRead = new ArrayList<>();
        InputStream in = new ByteArrayInputStream((HEADER + frame).getBytes(StandardCharsets.ISO_8859_1)) {
            @Override
            public synchronized int read(byte[] bytes, int start, int length) {
                writtenAtNextRead.add(out.size());
                return super.read(bytes, start, length);
            }
        };
        Terminal terminal = new Terminal(in, out, new PrintWriter(new StringWriter()), false, false);
        assertThat(RootCommand.run(terminal, "apply", "--device", "cpu", "-i", "-", "-o", "-"))
                .isEqualTo(0);
        assertThat(writtenAtNextRead)
                .containsExactly(0, (HEADER + frame).length())
                .inOrder();
    }

    @Test
    void tenBitSamplesStayInTheirRange() throws IOException {
        String start = "YUV4MPEG2 W1 H1 C444p10\nFRAME\n";
        write("in.y4m", start + bytes(0, 1, 0, 2, 255, 3));
        apply("in.y4m", "out.y4m", "--planes", "each", "convert:offset=64").succeeds();
        assertThat(read("out.y4m")).isEqualTo(start + bytes(1, 1, 1, 2, 255, 3));
    }

    @Test
    void aVideoTakesTheLayoutThatIsAskedFor() throws IOException {
        write("in.y4m", "YUV4MPEG2 W1 H1 F24:1 C420p10 XYSCSS=420P10\nFRAME\n" + bytes(244, 1, 144, 1, 88, 2));
        Outcome outcome = apply("in.y4m", "out.y4m", "--pixel-format", "i420").succeeds();
        assertThat(outcome.err()).contains("1 frame of 1x1 8-bit");
        assertThat(read("out.y4m"))
                .isEqualTo("YUV4MPEG2 W1 H1 F24:1 C420jpeg XCOLORRANGE=LIMITED\nFRAME\n" + bytes(125, 100, 150));
        apply("in.y4m", "out.nv21", "convert:to=8u,scale=0.003891051").succeeds();
        assertThat(read("out.nv21")).isEqualTo(bytes(125, 150, 100));
        apply("out.y4m", "deep.y4m", "--pixel-format", "yuv420p10").succeeds();
        assertThat(read("deep.y4m")).endsWith(bytes(244, 1, 144, 1, 88, 2));
        apply("in.y4m", "fine.yuv", "--pixel-format", "yuv444p", "--planes", "luma", "box:size=3")
                .succeeds();
        assertThat(read("fine.yuv")).isEqualTo(bytes(125, 100, 150));
        apply("in.y4m", "mono.yuv", "--pixel-format", "gray").succeeds();
        assertThat(read("mono.yuv")).isEqualTo(bytes(127));
    }

    @ParameterizedTest
    @CsvSource({"i420, uUvV", "yv12, vVuU", "nv12, uvUV", "nv21, vuVU"})
    void rawLayoutsAreReadAndWritten(String layout, String chroma) throws IOException {
        write("in.yuv", ("abc" + chroma).repeat(2));
        apply("in.yuv", "out.y4m", "--size", "3x1", "--pixel-format", layout).succeeds();
        assertThat(read("out.y4m")).endsWith("\nFRAME\nabcuUvVFRAME\nabcuUvV");
        apply("out.y4m", "back." + layout).succeeds();
        assertThat(read("back." + layout)).isEqualTo(read("in.yuv"));
        apply("back." + layout, "other.nv12", "--size", "3x1").succeeds();
        assertThat(read("other.nv12")).isEqualTo("abcuvUV".repeat(2));
    }

    @Test
    void rawVideoMustBeDescribed() throws IOException {
        write("in.yuv", "abcdefg");
        apply("in.yuv", "out.y4m").fails(2, "--size");
        apply("in.yuv", "out.y4m", "--size", "2x2").fails(2, "--pixel-format");
        apply("in.yuv", "out.y4m", "--size", "2x2", "--pixel-format", "i420")
                .fails(1, "in.yuv", "7 bytes", "whole number of frames", "6 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "bt601, limited, 188, 98, 65",
        "bt709, limited, 196, 105, 62",
        "bt601, full, 179, 100, 70",
        "analogue, full, 167, 106, 63"
    })
    void coloursFollowTheNamedMatrixAndRange(String matrix, String range, int red, int green, int blue)
            throws IOException {
        String frame = "FRAME\n" + bytes(120, 120, 120, 120, 100, 170);
        write("in.y4m", HEADER + frame);
        Outcome outcome =
                apply("in.y4m", "rgb.png", "--matrix", matrix, "--range", range).succeeds();
        assertThat(outcome.err()).contains("--matrix " + matrix + " --range " + range);
        assertNear(raster("rgb.png").getPixel(1, 1, (double[]) null), 1, red, green, blue);
        apply("rgb.png", "back.y4m", "--matrix", matrix, "--range", range).succeeds();
        assertThat(read("back.y4m")).endsWith("XCOLORRANGE=" + range.toUpperCase(Locale.ROOT) + "\n" + frame);
    }

    @Test
    void theHeaderGivesTheRange() throws IOException {
        write("plain.y4m", "YUV4MPEG2 W1 H1\nFRAME\n" + bytes(16, 128, 128));
        write("full.y4m", "YUV4MPEG2 W1 H1 XCOLORRANGE=FULL\nFRAME\n" + bytes(16, 128, 128));
        apply("plain.y4m", "plain.png").succeeds();
        apply("full.y4m", "full.png").succeeds();
        assertNear(samples("plain.png"), 0, 0, 0, 0);
        assertNear(samples("full.png"), 0, 16, 16, 16);
    }

    @ParameterizedTest
    @CsvSource({"444, 1, 2", "444, 2, 1", "422, 1, 2"})
    void finerChromaIsNotAveraged(String sampling, int width, int height) throws IOException {
        write(
                "in.y4m",
                "YUV4MPEG2 W" + width + " H" + height + " C" + sampling + "\nFRAME\n"
                        + bytes(120, 235, 100, 128, 170, 128));
        apply("in.y4m", "out.png").succeeds();
        assertNear(samples("out.png"), 1, 188, 98, 65, 255, 255, 255);
    }

    @Test
    void framesBecomePages() throws IOException {
        write("in.y4m", "YUV4MPEG2 W1 H1 Cmono\nFRAME\naFRAME\nbFRAME\nc");
        apply("in.y4m", "all.tif").succeeds();
        assertThat(pages("all.tif")).hasSize(3);
        assertThat(apply("in.y4m", "first.png").succeeds().err()).contains("--frame");
        assertNear(samples("first.png"), 0, 'a');
        apply("in.y4m", "second.png", "--frame", "2").succeeds();
        assertNear(samples("second.png"), 0, 'b');
        apply("in.y4m", "none.png", "--frame", "4").fails(1, "no frame 4", "last is 3");
        apply("all.tif", "back.i420", "--range", "full").succeeds();
        assertThat(read("back.i420")).isEqualTo(bytes('a', 128, 128, 'b', 128, 128, 'c', 128, 128));
        apply(fixture("pages.tif"), "sizes.y4m").fails(1, "one size");
    }

    @ParameterizedTest
    @CsvSource({"30000:1001", "10:1", "25:2", "1:600"})
    void theFrameRatePassesThroughTiffAndInterlacingIsNamed(String rate) throws IOException {
        write("in.y4m", "YUV4MPEG2 W2 H2 F" + rate + " It A10:11\n" + "FRAME\nabcdef".repeat(3));
        assertThat(apply("in.y4m", "all.tif").succeeds().err()).contains("not carried over to TIFF: interlacing.");
        String notes = apply("all.tif", "back.y4m").succeeds().err();
        assertThat(read("back.y4m")).startsWith("YUV4MPEG2 W2 H2 F" + rate + " Ip A10:11 ");
        assertThat(notes).doesNotContain("25 frames");
        assertThat(notes.lines()
                        .filter(line -> line.contains("not carried over"))
                        .count())
                .isAtMost(1);

        assertThat(apply("in.y4m", "one.png").succeeds().err()).doesNotContain("axes");
        assertThat(apply("one.png", "one.y4m").succeeds().err()).contains("25 frames");
    }

    @Test
    void stepsMustKeepThePlanesType() throws IOException {
        write("in.y4m", HEADER + "FRAME\nabcdef");
        apply("in.y4m", "out.y4m", "sobel").fails(1, "16s", "convert:to=8u");
    }
}
