package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image16uC1;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.io.Clip.Samples;
import filtersmith.io.ImageFileException.Reason;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headers, fields, raw layouts, streams and damage. */
final class VideoFilesTest {
    private static final ImageFilter COLUMN = ConvolutionFilter.column(new int[] {1, 2, 1}, 4);

    private final Device cpu = Device.cpu();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        cpu.close();
    }

    @Test
    void aFileIsFilteredOverItselfInOneCall() throws IOException {
        Path file = Files.writeString(folder.resolve("clip.y4m"), "YUV4MPEG2 W1 H1 Cmono XA=b\nFRAME XN=1\naFRAME\nc");
        assertThat(VideoFilter.of(ConvertTo8uFilter.of(1, 1)).run(file, file, cpu))
                .isEmpty();
        assertThat(Files.readString(file)).isEqualTo("YUV4MPEG2 W1 H1 Cmono XA=b\nFRAME XN=1\nbFRAME\nd");
        assertThat(VideoFilter.NONE.run(file, folder.resolve("clip.yuv"), cpu).get(0))
                .contains("frame rate");
        assertThat(Files.readString(folder.resolve("clip.yuv"))).isEqualTo("bd");
    }

    @Test
    void aVideoOfNoFramesKeepsItsHeader() throws IOException {
        String header = new Clip("420", 30_000, 30_000, "F1:1").header();
        assertThat(Clip.filter(header, VideoFilter.of(COLUMN), cpu)).isEqualTo(header);
    }

    @ParameterizedTest
    @CsvSource({
        "XYSCSS=444, yuv444p",
        "XYSCSS=420MPEG2, i420",
        "XYSCSS=422P10, yuv422p10",
        "XYSCSS=444 C411, yuv411p",
        "Ip, i420"
    })
    void theOldTagGivesTheSamplingWhereTheNewOneIsMissing(String tags, String layout) throws IOException {
        assertThat(Clip.open("YUV4MPEG2 W2 H2 " + tags + "\n").layout()).isEqualTo(VideoLayout.of(layout));
    }

    /** The fields differ in luma and in colour, and each is flat. */
    private static Samples twoFields() {
        return (plane, x, y) -> y % 2 == 0 ? (plane == 0 ? 160 : 110) : (plane == 0 ? 70 : 140);
    }

    @ParameterizedTest
    @CsvSource({"420, 8, It", "420, 6, Ib", "420, 7, Im", "422, 5, It", "mono, 2, It"})
    void fieldsDoNotMix(String kind, int height, String scan) throws IOException {
        String video = new Clip(kind, 4, height, scan).video(twoFields());
        for (VideoFilter filter : List.of(
                VideoFilter.of(COLUMN),
                VideoFilter.ofLuma(COLUMN),
                VideoFilter.ofEachPlane(COLUMN, Border.REPLICATE))) {
            assertThat(Clip.filter(video, filter, cpu)).isEqualTo(video);
            assertThat(filter.next(Clip.open(video), cpu).toBufferedImage().getRGB(0, 0, 4, height, null, 0, 4))
                    .isEqualTo(Clip.open(video).next(cpu).toBufferedImage().getRGB(0, 0, 4, height, null, 0, 4));
        }
    }

    @Test
    void eachFrameOfAMixedVideoSaysWhetherItHasFields() throws IOException {
        Clip clip = new Clip("420", 4, 8, "Im");
        String frame = clip.frame(twoFields());
        VideoFilter filter = VideoFilter.of(COLUMN);
        String progressive = Clip.filter(new Clip("420", 4, 8, "Ip").video(twoFields()), filter, cpu);
        String mixed = clip.frame(clip.last(progressive));
        assertThat(mixed).isNotEqualTo(frame);
        String turns = "FRAME Itii\n%1$sFRAME I1pp\n%2$sFRAME IBi?\n%1$sFRAME ITpp XA=b\n%2$s".repeat(5);
        assertThat(Clip.filter(clip.header() + turns.formatted(frame, frame), filter, cpu))
                .isEqualTo(clip.header() + turns.formatted(frame, mixed));
    }

    @ParameterizedTest
    @CsvSource({"Itii, 1", "I1pi, 1", "Itip, 2", "I1pp, 2"})
    void aFrameAlsoSaysHowItsChromaIsSampled(String flags, int firstRowOfOtherColour) throws IOException {
        Clip clip = new Clip("420", 2, 4, "Im");
        String frame = clip.frame((plane, x, y) -> plane == 2 && y == 1 ? 200 : 128);
        Samples picture = Clip.samplesOf(
                Clip.open(clip.header() + "FRAME " + flags + "\n" + frame).next(cpu));
        assertThat(IntStream.range(0, 4)
                        .filter(y -> picture.at(0, 0, y) > 200)
                        .boxed()
                        .toList())
                .containsExactly(firstRowOfOtherColour, 3);
    }

    @Test
    void p010HoldsTenBitsAtTheTopOfItsSamples() throws IOException {
        Clip clip = new Clip("420p10", 3, 1, "");
        int[] stored = {64, 502, 940, 400, 600, 512, 1023};
        ByteBuffer bytes = ByteBuffer.allocate(14).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.of(stored).forEach(sample -> bytes.putChar((char) (sample << 6)));
        Path file = Files.write(folder.resolve("clip.p010"), bytes.array());
        VideoOptions size = VideoOptions.DEFAULT.withSize(3, 1);

        String y4m = Clip.convert(VideoReader.open(file, size), VideoFilter.NONE, FileFormat.Y4M, size, cpu);
        assertThat(y4m)
                .endsWith("C420p10\nFRAME\n" + clip.frame((plane, x, y) -> stored[plane == 0 ? x : 2 + plane + 2 * x]));
        VideoFilter same = VideoFilter.ofLuma(ConvertTo16uFilter.of(1, 0));
        String original = Files.readString(file, StandardCharsets.ISO_8859_1);
        assertThat(Clip.convert(VideoReader.open(file, size), same, FileFormat.RAW, size, cpu))
                .isEqualTo(original);
        assertThat(Clip.convert(
                        Clip.open(y4m), VideoFilter.NONE, FileFormat.RAW, size.withLayout(VideoLayout.P010), cpu))
                .isEqualTo(original);
    }

    @Test
    void picturesBecomeFramesWithTheirWhite() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        VideoOptions tenBits = VideoOptions.DEFAULT.withLayout(VideoLayout.of("yuv444p10le"));
        try (VideoWriter out = VideoWriter.create(bytes, FileFormat.Y4M, tenBits)) {
            out.write(Image8uC3.from(new byte[] {-1, 0, 0}, 1, 1, cpu));
            out.write(Image16uC1.from(new short[] {-1}, 1, 1, cpu));
            out.write(Page.of(Image16uC1.from(new short[] {4095}, 1, 1, cpu)).with(Metadata.NONE.withWhite(4095)));
            assertThat(assertThrows(ImageFileException.class, () -> out.write(Image8uC1.allocate(2, 1, cpu)))
                            .reason())
                    .isEqualTo(Reason.PAGES);
            assertThat(out.commit()).isEmpty();
        }
        Clip clip = new Clip("444p10", 1, 1, "");
        String red = clip.frame((plane, x, y) -> List.of(326, 361, 960).get(plane));
        String white = clip.frame((plane, x, y) -> plane == 0 ? 940 : 512);
        assertThat(bytes.toString(StandardCharsets.ISO_8859_1))
                .endsWith("C444p10 XCOLORRANGE=LIMITED\nFRAME\n" + red + ("FRAME\n" + white).repeat(2));
    }

    @Test
    void theShapeOfAPixelPassesThroughAPage() throws IOException {
        VideoReader in = Clip.open(new Clip("420", 2, 2, "A64:45").noise(1));
        assertThat(in.metadata().resolution()).hasValue(new Resolution(45, 64, Resolution.Unit.NONE));
        Path file = folder.resolve("wide.y4m");
        try (VideoWriter out = VideoWriter.create(file)) {
            out.write(Page.of(in.next(cpu)).with(in.metadata()));
            assertThat(out.commit()).isEmpty();
        }
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).contains(" A64:45 ");
        assertThat(Clip.open(new Clip("420", 2, 2, "A0:0").header()).metadata().resolution())
                .isEmpty();
    }

    @Test
    void aResultThatVideoCannotHoldIsRefused() {
        String video = new Clip("420", 2, 2, "").noise(1);
        VideoFilter floats = VideoFilter.of(ConvertTo32fFilter.of(1, 0));
        assertThat(assertThrows(IllegalArgumentException.class, () -> Clip.filter(video, floats, cpu)))
                .hasMessageThat()
                .contains("ConvertTo8uFilter");
    }

    @ParameterizedTest
    @CsvSource({"'FRAME\nabcde', 5 of the 6 bytes", "FRA, truncated", "'FRAMF\nabcdef', damaged"})
    void aBadLastFrameIsNamedOnceTheOthersAreWritten(String last, String words) throws IOException {
        String whole = "YUV4MPEG2 W2 H2\n" + "FRAME\nabcdef".repeat(4);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        VideoWriter out = VideoWriter.create(bytes, FileFormat.Y4M, VideoOptions.DEFAULT);
        VideoReader in = Clip.open(whole + last);
        VideoFilter same = VideoFilter.ofLuma(ConvertTo8uFilter.of(1, 0));
        ImageFileException refusal = assertThrows(ImageFileException.class, () -> same.run(in, out, cpu));
        assertThat(refusal).hasMessageThat().contains("frame 5");
        assertThat(refusal).hasMessageThat().contains(words);
        assertThat(bytes.toString(StandardCharsets.ISO_8859_1)).isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 2"})
    void fewFramesAreHeldAndNoneWhileAPipeIsEmpty(int available, int mostHeld) throws IOException {
        String header = "YUV4MPEG2 W1 H1 Cmono\n";
        String frame = "FRAME\na";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        InputStream pipe = new ByteArrayInputStream((header + frame.repeat(50)).getBytes(StandardCharsets.ISO_8859_1)) {
            @Override
            public synchronized int read(byte[] into, int start, int length) {
                if (pos > header.length()) {
                    assertThat(pos - Math.max(header.length(), bytes.size())).isAtMost(mostHeld * frame.length());
                }
                return super.read(into, start, pos == 0 ? header.length() : frame.length());
            }

            @Override
            public synchronized int available() {
                return available;
            }
        };
        VideoWriter out = VideoWriter.create(bytes, FileFormat.Y4M, VideoOptions.DEFAULT);
        assertThat(VideoFilter.of(COLUMN).run(VideoReader.open(pipe, VideoOptions.DEFAULT), out, cpu))
                .isEqualTo(50);
    }

    @Test
    void damagedFilesPassUnchangedOrAreRefusedByName() throws IOException {
        List<String> words = List.of(
                " W",
                " H",
                " C",
                " I",
                "0",
                "1",
                "9",
                "-",
                " ",
                "\n",
                "\r",
                "\0",
                "\u00ff",
                "p16",
                "mono",
                "411",
                "444alpha",
                "FRAME",
                " A0:",
                " XYSCSS=",
                " Im",
                " Itip",
                "40000",
                "2147483648",
                "99999999999999999999");
        Random random = new Random(7);
        int passed = 0;
        for (int round = 0; round < 3000; round++) {
            Clip clip = new Clip(Clip.KINDS.get(round % Clip.KINDS.size()), 1 + round % 5, 1 + round % 7, "F25:1 It");
            StringBuilder text = new StringBuilder(clip.noise(round));
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(Math.min(text.length(), 44));
                text.replace(at, at + random.nextInt(3), words.get(random.nextInt(words.size())));
            }
            String video = text.toString();
            try {
                assertThat(Clip.filter(video, VideoFilter.NONE, cpu)).isEqualTo(video);
                assertThat(Clip.filter(video, VideoFilter.of(COLUMN), cpu)).hasLength(video.length());
                passed++;
            } catch (ImageFileException refusal) {
                assertWithMessage(video).that(refusal.reason()).isAnyOf(Reason.UNUSABLE, Reason.UNKNOWN_FORMAT);
            }
        }
        assertThat(passed).isIn(Range.closed(100, 2000));
    }
}
