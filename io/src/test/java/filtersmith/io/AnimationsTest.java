package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.StillBytes.DEVICE;
import static filtersmith.io.StillBytes.bytes;
import static filtersmith.io.StillBytes.chunk;
import static filtersmith.io.StillBytes.deflated;
import static filtersmith.io.StillBytes.fixture;
import static filtersmith.io.StillBytes.ints;
import static filtersmith.io.StillBytes.png;
import static filtersmith.io.StillBytes.read;
import static filtersmith.io.StillBytes.samples;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Layout;
import filtersmith.filters.GrayFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The frames of an animation are its pages. */
final class AnimationsTest {
    private static List<Page> frames(byte[] file) throws IOException {
        return ImageFiles.readAll(new ByteArrayInputStream(file), DEVICE);
    }

    /** The colour of a transparent pixel is left to the decoder. */
    private static int[] visible(Page page) {
        int[] samples = samples(page.image());
        for (int i = 0; page.image().layout() == Layout.AC4 && i < samples.length; i += 4) {
            if (samples[i + 3] == 0) {
                Arrays.fill(samples, i, i + 3, 0);
            }
        }
        return samples;
    }

    private static byte[] control(int x, int blend) {
        return chunk("fcTL", ints(0, 1, 1, x, 0, 0), 0, blend);
    }

    private static byte[] followed(byte[] still, byte[] control, byte[] row) throws IOException {
        return bytes(
                Arrays.copyOf(still, still.length - 12),
                control,
                chunk("fdAT", ints(2), deflated(bytes(0, row))),
                chunk("IEND"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"disposals.gif", "gray-then-colour.gif", "restored.png", "palette-frames.png", "moving.webp"})
    void framesAreWhatPillowComposes(String name) throws IOException {
        List<Page> frames = frames(fixture(name));
        assertThat(frames.stream()
                        .flatMapToInt(frame -> Arrays.stream(visible(frame)))
                        .toArray())
                .isEqualTo(visible(read(fixture(name + ".png"))));
        assertThat(frames.get(0).metadata().unread()).isEmpty();
        try (PageReader reader = PageReader.open(new ByteArrayInputStream(fixture(name)))) {
            assertThat(reader.isAnimation()).isTrue();
            assertThat(visible(reader.read(3, DEVICE))).isEqualTo(visible(frames.get(3)));
        }
    }

    private static byte[] written(List<Page> frames, FileFormat format, String... lost) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(ImageFiles.write(frames, out, WriteOptions.of(format))).containsExactlyElementsIn(lost);
        return out.toByteArray();
    }

    private static List<Page> timed(Double... delays) {
        return IntStream.range(0, delays.length)
                .mapToObj(frame -> Page.of(
                                StillBytes.noise(Layout.C3, Metadata.NONE).image())
                        .with(Metadata.NONE.withAnimation(new Animation(List.of(delays), frame, 2))))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"timed.gif", "timed.webp", "timed.png"})
    void pngKeepsEveryFrameAndItsTiming(String name) throws IOException {
        List<Page> frames = frames(fixture(name));
        List<Page> again = frames(written(frames, FileFormat.PNG));
        assertThat(again).hasSize(3);
        for (int i = 0; i < 3; i++) {
            assertThat(samples(again.get(i).image()))
                    .isEqualTo(samples(frames.get(i).image()));
            assertThat(again.get(i).metadata().animation()).hasValue(new Animation(List.of(0.1, 0.15, 3.0), i, 3));
        }
    }

    @Test
    void pngKeepsAnImageOutsideTheAnimationAndMakesAStillOfOneFrame() throws IOException {
        List<Page> frames = timed(0.0, 1 / 30.0);
        byte[] file = written(frames, FileFormat.PNG);
        assertThat(new String(file, ISO_8859_1)).contains(new String(chunk("acTL", ints(1, 2)), ISO_8859_1));
        assertThat(frames(file).get(1).metadata().animation())
                .isEqualTo(frames.get(1).metadata().animation());
        assertThat(new String(written(frames.subList(1, 2), FileFormat.PNG), ISO_8859_1))
                .doesNotContain("acTL");
    }

    @Test
    void pngRefusesPagesThatAreNoFramesOfOneAnimation() {
        Page first = timed(0.1, 0.1).get(0);
        for (Page second : List.of(first.with(Metadata.NONE), first.map(GrayFilter.ofRgb()))) {
            assertThat(assertThrows(ImageFileException.class, () -> written(List.of(first, second), FileFormat.PNG))
                            .reason())
                    .isEqualTo(ImageFileException.Reason.PAGES);
        }
    }

    @Test
    void tiffHoldsTheTiming() throws IOException {
        assertThat(new String(written(timed(0.07, 0.07), FileFormat.TIFF), ISO_8859_1))
                .contains("frames=2\nfinterval=0.07");
        List<Page> uneven = timed(0.07, 0.1);
        byte[] file = written(uneven, FileFormat.TIFF);
        assertThat(new String(file, ISO_8859_1)).doesNotContain("finterval");
        List<Page> again = frames(written(frames(written(frames(file), FileFormat.TIFF)), FileFormat.PNG));
        assertThat(again.get(1).metadata().animation()).hasValue(new Animation(List.of(0.07, 0.1), 1, 2));
        assertThat(ImageFiles.read(new ByteArrayInputStream(file), DEVICE)
                        .metadata()
                        .unread())
                .containsExactly("1 more frame of the animation");
    }

    @ParameterizedTest
    @CsvSource({"0.07, 0.07, F100:7, 2", "0.1, 0.15, F20:1, 5", "0.03, 1, F100:3, 34"})
    void aVideoLastsAsLongAsItsAnimation(double first, double second, String rate, int count) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (VideoWriter writer = VideoWriter.create(out, FileFormat.Y4M, VideoOptions.DEFAULT)) {
            for (Page frame : timed(first, second)) {
                writer.write(frame);
            }
            assertThat(writer.commit()).isEmpty();
        }
        assertThat(out.toString(ISO_8859_1)).contains(" " + rate + " ");
        assertThat(out.toString(ISO_8859_1).split("FRAME\n", -1)).hasLength(count + 1);
    }

    @Test
    void sixteenBitsAreBlendedInTheirOwnRange() throws IOException {
        byte[] still = png(1, 16, 6, ints(65_535, 65_535), control(0, 0));
        byte[] file = followed(still, control(0, 1), ints(0x7FFF_0000, 13_107));
        assertThat(samples(frames(file).get(1).image())).isEqualTo(new int[] {6553, 52_428, 0, 65_535});
    }

    @Test
    void anImageOutsideTheAnimationIsAPageThatNoFrameShows() throws IOException {
        List<Page> frames = frames(followed(png(2, 8, 2, bytes(1, 2, 3, 4, 5, 6)), control(1, 1), bytes(7, 8, 9)));
        assertThat(visible(frames.get(0))).isEqualTo(new int[] {1, 2, 3, 255, 4, 5, 6, 255});
        assertThat(visible(frames.get(1))).isEqualTo(new int[] {0, 0, 0, 0, 7, 8, 9, 255});
    }

    @Test
    void aDamagedFrameIsRefusedButLeavesTheFirstImage() throws IOException {
        byte[] file = followed(png(1, 8, 0, bytes(7), control(0, 0)), control(1, 0), bytes(9));
        assertThat(assertThrows(ImageFileException.class, () -> frames(file)))
                .hasMessageThat()
                .contains("outside the picture");
        assertThat(samples(read(file).image())).isEqualTo(new int[] {7});
    }

    @ParameterizedTest
    @ValueSource(strings = {"disposals.gif", "restored.png", "moving.webp"})
    void aMutatedAnimationIsReadOrRefused(String name) throws IOException {
        Random random = new Random(3);
        byte[] file = fixture(name);
        for (int round = 0; round < 30; round++) {
            try {
                List<Page> frames = frames(DamagedStillsTest.mutated(file, random));
                assertThat(frames.stream().map(Page::toString).distinct().toList())
                        .hasSize(1);
            } catch (ImageFileException refusal) {
                assertThat(refusal).hasMessageThat().endsWith(".");
            }
        }
    }
}
