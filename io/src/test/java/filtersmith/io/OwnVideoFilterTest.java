package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.ConvertTo8uFilter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A user's own filter may keep what it likes, so it must see one series of frames and nothing else. */
final class OwnVideoFilterTest {
    private final Device device = Device.reference();

    /** Adds a step more with each call. */
    private record Fade(int step, AtomicInteger calls) implements ImageFilter {
        Fade(int step) {
            this(step, new AtomicInteger());
        }

        @Override
        public Image run(List<? extends Image> inputs) {
            return ConvertTo8uFilter.of(1, 1 + step * calls.getAndIncrement()).run(inputs);
        }

        @Override
        public void run(List<? extends Image> inputs, Image output) {
            try (Image result = run(inputs)) {
                result.copyTo(output);
            }
        }

        @Override
        public ImageFilter withBorder(Border border) {
            return this;
        }
    }

    @Test
    void itIsCalledOnceForEachFrame() throws IOException {
        String header = "YUV4MPEG2 W1 H1 Cmono\n";
        String video = header + "FRAME\naFRAME\naFRAME\na";
        assertThat(Clip.filter(video, VideoFilter.of(new Fade(1)), device))
                .isEqualTo(header + "FRAME\nbFRAME\ncFRAME\nd");
        Fade fade = new Fade(1);
        try (VideoReader in = Clip.open(video)) {
            while (in.hasNext()) {
                VideoFilter.ofLuma(fade).next(in, device).close();
            }
        }
        assertThat(fade.calls.get()).isEqualTo(3);
    }

    @Test
    void fieldsAndPlanesNeedIndependentFrames() throws IOException {
        String fields = "YUV4MPEG2 W1 H2 Cmono It\nFRAME\n";
        String planes = "YUV4MPEG2 W1 H1 C444\nFRAME\n";
        VideoFilter whole = VideoFilter.of(new Fade(0));
        VideoFilter each = VideoFilter.ofEachPlane(new Fade(0), Border.REPLICATE);
        assertRefused("fields", () -> Clip.filter(fields + "ab", whole, device));
        assertRefused("fields", () -> whole.next(Clip.open(fields + "ab"), device));
        assertRefused("planes", () -> Clip.filter(planes + "abc", each, device));
        assertThat(Clip.filter(fields + "ab", whole.withIndependentFrames(), device))
                .isEqualTo(fields + "bc");
        assertThat(Clip.filter(planes + "abc", each.withIndependentFrames(), device))
                .isEqualTo(planes + "bcd");
    }

    @Test
    void companionsChangeNeither() throws IOException {
        String header = "YUV4MPEG2 W1 H1 Cmono\n";
        String fields = "YUV4MPEG2 W1 H2 Cmono It\nFRAME\n";
        VideoFilter fading = VideoFilter.of(PageFilter.of(new Fade(1)), frame -> List.of());
        VideoFilter even = VideoFilter.of(PageFilter.of(new Fade(0)), frame -> List.of());

        assertThat(Clip.filter(header + "FRAME\naFRAME\naFRAME\na", fading, device))
                .isEqualTo(header + "FRAME\nbFRAME\ncFRAME\nd");
        assertRefused("fields", () -> Clip.filter(fields + "ab", even, device));
        assertRefused("fields", () -> even.next(Clip.open(fields + "ab"), device));
        assertThat(Clip.filter(fields + "ab", even.withIndependentFrames(), device))
                .isEqualTo(fields + "bc");
    }

    @Test
    void aPageIsOneCallOrIsRefused() throws IOException {
        Fade fade = new Fade(0);
        PageFilter filter = PageFilter.of(fade);
        Page gray = Page.of(black());
        Page bands = gray.with(List.of(black(), black()));
        Page holes = gray.with(gray.metadata().withNoData(0.0));
        List<Raster> large = List.of(Raster.of(Page.of(Image.allocate(PixelType.U8, Layout.C1, 999, 999, device))));
        Streaming tight = Streaming.on(device).withBudget(1 << 20);

        filter.apply(gray).close();
        assertThat(filter.streams(large, Streaming.on(device), FileFormat.TIFF)).isFalse();
        assertThat(fade.calls.get()).isEqualTo(1);
        for (Executable several : List.<Executable>of(
                () -> filter.apply(bands),
                () -> filter.apply(holes),
                () -> filter.streams(large, tight, FileFormat.TIFF))) {
            assertThat(assertThrows(IllegalArgumentException.class, several))
                    .hasMessageThat()
                    .contains("withIndependentCalls()");
        }
        assertThat(filter.withIndependentCalls().apply(bands).images()).hasSize(2);
        assertThat(filter.withIndependentCalls().streams(large, tight, FileFormat.TIFF))
                .isTrue();
    }

    private Image black() {
        return Image.allocate(PixelType.U8, Layout.C1, 1, 1, device);
    }

    private static void assertRefused(String parts, Executable call) {
        assertThat(assertThrows(IllegalArgumentException.class, call))
                .hasMessageThat()
                .contains("would get the " + parts);
    }
}
