package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.YuvMatrix;
import filtersmith.io.Clip.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The conversions of every layout, against the standards' arithmetic. */
final class VideoColoursTest {
    private static final int[][] SIZES = {{1, 1}, {2, 2}, {5, 3}, {3, 4}, {7, 5}, {6, 6}, {36, 8}};
    private static final double RED = 0.299;
    private static final double BLUE = 0.114;
    private static final double GREEN = 1 - RED - BLUE;
    private static final double ROUNDING = 0.53;

    private final Device cpu = Device.cpu();

    @AfterEach
    void close() {
        cpu.close();
    }

    static List<String> kinds() {
        return Clip.KINDS;
    }

    private static List<Clip> clips(String kind) {
        List<Clip> clips = new ArrayList<>();
        for (int[] size : SIZES) {
            for (String tags : List.of(
                    "Ip XCOLORRANGE=LIMITED", "Ip XCOLORRANGE=FULL", "It XCOLORRANGE=LIMITED", "Ib XCOLORRANGE=FULL")) {
                clips.add(new Clip(kind, size[0], size[1], tags));
            }
        }
        return clips;
    }

    private static ImageFilter identity(Clip clip) {
        return clip.bits() > 8 ? ConvertTo16uFilter.of(1, 0) : ConvertTo8uFilter.of(1, 0);
    }

    private static int white(Clip clip) {
        return clip.bits() > 8 ? 65535 : 255;
    }

    private static double zero(Clip clip, int plane) {
        return (plane > 0 ? 128 : clip.tags().endsWith("FULL") ? 0 : 16) << (clip.bits() - 8);
    }

    private static double span(Clip clip, int plane) {
        return clip.tags().endsWith("FULL") ? (1 << clip.bits()) - 1 : (plane > 0 ? 224 : 219) << (clip.bits() - 8);
    }

    /** Returns the row of chroma that a row of luma uses. The last of a short field serves one more. */
    private static int chromaRow(Clip clip, int y) {
        if (clip.down() == 1 || clip.tags().startsWith("Ip")) {
            return y / clip.down();
        }
        int row = y / 4 * 2 + y % 2;
        return row < clip.rows(1) ? row : Math.max(0, row - 2);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aFrameBecomesThePictureThatTheStandardDefines(String kind) throws IOException {
        for (Clip clip : clips(kind)) {
            String video = clip.noise(1);
            Samples codes = clip.last(video);
            Samples picture = Clip.samplesOf(Clip.open(video).next(cpu));
            for (int i = 0; i < clip.width() * clip.height(); i++) {
                int x = i % clip.width();
                int y = i / clip.width();
                double[] yuv = new double[3];
                for (int plane = 0; plane < clip.planes(); plane++) {
                    int code = plane == 0 ? codes.at(0, x, y) : codes.at(plane, x / clip.across(), chromaRow(clip, y));
                    yuv[plane] = (code - zero(clip, plane)) / span(clip, plane);
                }
                double red = yuv[0] + 1.402 * yuv[2];
                double blue = yuv[0] + 1.772 * yuv[1];
                double[] rgb = {red, (yuv[0] - RED * red - BLUE * blue) / GREEN, blue};
                for (int channel = 0; channel < clip.planes(); channel++) {
                    assertWithMessage("%s at %s, %s", clip, x, y)
                            .that((double) picture.at(channel, x, y))
                            .isWithin(ROUNDING)
                            .of(white(clip) * Math.max(0, Math.min(1, rgb[channel])));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"420jpeg", "422", "444", "411", "420p10", "422p12", "444p9", "420p16"})
    void aResultBecomesTheFrameThatTheStandardDefines(String kind) throws IOException {
        // Thresholds give pure colours, whose chroma is the greatest.
        for (ImageFilter filter : List.of(ChannelSwapFilter.of(1, 2, 0), ConvertTo32fFilter.of(1000, -100_000))) {
            for (Clip clip : clips(kind)) {
                String video = clip.noise(2);
                VideoFilter steps = VideoFilter.of(filter.then(identity(clip)));
                Samples picture = Clip.samplesOf(steps.next(Clip.open(video), cpu));
                Samples actual = clip.last(Clip.filter(video, steps, cpu));
                clip.frame((plane, x, y) -> {
                    double exact = zero(clip, plane)
                            + span(clip, plane) * meanOfBlock(clip, picture, plane, x, y) / white(clip);
                    assertWithMessage("%s, plane %s at %s, %s", clip, plane, x, y)
                            .that((double) actual.at(plane, x, y))
                            .isWithin(ROUNDING)
                            .of(Math.min(exact, (1 << clip.bits()) - 1));
                    return 0;
                });
            }
        }
    }

    private static double meanOfBlock(Clip clip, Samples picture, int plane, int column, int row) {
        int across = plane == 0 ? 1 : clip.across();
        int down = plane == 0 ? 1 : clip.down();
        int gap = down == 2 && !clip.tags().startsWith("Ip") ? 2 : 1;
        int top = gap == 2 ? row / 2 * 4 + row % 2 : row * down;
        double sum = 0;
        for (int i = 0; i < across * down; i++) {
            int x = Math.min(column * across + i % across, clip.width() - 1);
            int y = i >= across && top + gap < clip.height() ? top + gap : top;
            double luma = RED * picture.at(0, x, y) + GREEN * picture.at(1, x, y) + BLUE * picture.at(2, x, y);
            sum += plane == 0
                    ? luma
                    : plane == 1 ? (picture.at(2, x, y) - luma) / 1.772 : (picture.at(0, x, y) - luma) / 1.402;
        }
        return sum / (across * down);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aFilterThatChangesNothingChangesNoColourThatRgbHolds(String kind) throws IOException {
        Random random = new Random(3);
        for (Clip clip : clips(kind)) {
            int unit = 1 << (clip.bits() - 8);
            String video = clip.video((plane, x, y) ->
                    plane == 0 ? random.nextInt(80 * unit, 170 * unit) : random.nextInt(98 * unit, 158 * unit));
            assertWithMessage("%s", clip)
                    .that(Clip.filter(video, VideoFilter.of(identity(clip)), cpu))
                    .isEqualTo(video);
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void theWaysByPlaneAndNoFilterGiveBackEveryCode(String kind) throws IOException {
        for (Clip clip : clips(kind)) {
            String video = clip.noise(4);
            ImageFilter same = identity(clip);
            for (VideoFilter filter :
                    List.of(VideoFilter.NONE, VideoFilter.ofLuma(same), VideoFilter.ofEachPlane(same, Border.WRAP))) {
                assertWithMessage("%s", clip)
                        .that(Clip.filter(video, filter, cpu))
                        .isEqualTo(video);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void grayStaysExactlyGray(String kind) throws IOException {
        Random random = new Random(5);
        Border black = Border.constant(0);
        ImageFilter box = BoxFilter.of(Mask.square(3)).withBorder(black);
        List<VideoFilter> filters = List.of(
                VideoFilter.of(box),
                VideoFilter.of(GrayFilter.ofRgb()),
                VideoFilter.of(ConvertTo8uFilter.of(0.003, 40)),
                VideoFilter.of(ConvertTo16uFilter.of(1.2, 0)),
                VideoFilter.ofLuma(box),
                VideoFilter.ofEachPlane(box, black));
        for (Clip clip : clips(kind).subList(16, 28)) {
            int neutral = 1 << (clip.bits() - 1);
            String video = clip.video((plane, x, y) -> plane == 0 ? random.nextInt(2 * neutral) : neutral);
            for (VideoFilter filter : filters) {
                String result = Clip.filter(video, filter, cpu);
                Samples samples = clip.last(result);
                assertWithMessage("%s", clip)
                        .that(result)
                        .isEqualTo(clip.video((plane, x, y) -> plane == 0 ? samples.at(0, x, y) : neutral));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void theCpuGivesTheBytesOfTheReference(String kind) throws IOException {
        VideoFilter filter = VideoFilter.of(BoxFilter.of(Mask.rectangle(1, 2)));
        try (Device reference = Device.reference()) {
            for (Clip clip : List.of(new Clip(kind, 132, 12, "Ip"), new Clip(kind, 67, 6, "It XCOLORRANGE=FULL"))) {
                String video = clip.noise(6);
                assertThat(Clip.filter(video, filter, cpu)).isEqualTo(Clip.filter(video, filter, reference));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"720, 576, BT601", "1024, 576, BT601", "1280, 534, BT709", "960, 720, BT709", "3840, 2160, BT709"})
    void theSizeGivesTheMatrix(int width, int height, YuvMatrix matrix) throws IOException {
        String header = new Clip("420", width, height, "").header();
        assertThat(Clip.open(header).matrix()).isEqualTo(matrix);
        assertThat(VideoReader.open(Clip.stream(header), VideoOptions.DEFAULT.withMatrix(YuvMatrix.BT2020))
                        .matrix())
                .isEqualTo(YuvMatrix.BT2020);
    }
}
