package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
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

    private static void assertRefused(String parts, Executable call) {
        assertThat(assertThrows(IllegalArgumentException.class, call))
                .hasMessageThat()
                .contains("would get the " + parts);
    }
}
