package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.StillBytes.bmp;
import static filtersmith.io.StillBytes.bytes;
import static filtersmith.io.StillBytes.chunk;
import static filtersmith.io.StillBytes.deflated;
import static filtersmith.io.StillBytes.fixture;
import static filtersmith.io.StillBytes.ints;
import static filtersmith.io.StillBytes.jpeg;
import static filtersmith.io.StillBytes.noise;
import static filtersmith.io.StillBytes.png;
import static filtersmith.io.StillBytes.read;
import static filtersmith.io.StillBytes.samples;
import static filtersmith.io.StillBytes.segment;
import static filtersmith.io.StillBytes.write;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Layout;
import filtersmith.io.StillBytes.Written;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples of PNG, WebP, GIF, BMP and Netpbm files. */
final class StillSamplesTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void theTransparentGrayOfAPngIsTransparentAtEveryDepth(int depth) throws IOException {
        int white = (1 << depth) - 1;
        Page page = read(
                png(2, depth, 0, depth == 8 ? bytes(255, 0) : bytes(white << (8 - depth)), chunk("tRNS", 0, white)));
        assertThat(samples(page.image())).asList().containsExactly(255, 0).inOrder();
        assertThat(samples(page.alpha().orElseThrow()))
                .asList()
                .containsExactly(0, 255)
                .inOrder();
    }

    @Test
    void aTransparentColourAndADeepGrayAreTransparentToo() throws IOException {
        Page colour = read(png(2, 8, 2, bytes(1, 2, 3, 1, 2, 4), chunk("tRNS", 0, 1, 0, 2, 0, 3)));
        assertThat(samples(colour.image())).isEqualTo(new int[] {1, 2, 3, 0, 1, 2, 4, 255});
        Page gray = read(png(2, 16, 0, bytes(200, 2, 200, 3), chunk("tRNS", 200, 2)));
        assertThat(samples(gray.alpha().orElseThrow())).isEqualTo(new int[] {0, 65_535});
    }

    @Test
    void aPaletteIsItsColours() throws IOException {
        Page page = read(png(2, 8, 3, bytes(1, 0), chunk("PLTE", 10, 20, 30, 200, 0, 5), chunk("tRNS", 77)));
        assertThat(samples(page.image())).isEqualTo(new int[] {200, 0, 5, 255, 10, 20, 30, 77});
        assertThat(page.metadata().displayTable()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lossless-alpha.webp", "animated.webp", "animated.gif", "gradient.gif"})
    void webpAndGifAreWhatPillowReads(String name) throws IOException {
        Page page = read(fixture(name));
        Page expected = read(fixture(name + ".png"));
        assertThat(page.toString()).isEqualTo(expected.toString());
        assertThat(samples(page.image())).isEqualTo(samples(expected.image()));
        assertThat(page.metadata().unread())
                .isEqualTo(name.startsWith("animated") ? List.of("2 more frames of the animation") : List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"lossy.webp", "lossy-alpha.webp", "coarse.webp", "edge.webp", "libvpx.webp"})
    void lossyWebpIsWhatLibwebpGives(String name) throws IOException {
        Page page = read(fixture(name));
        Page expected = read(fixture(name + ".png"));
        assertThat(page.toString()).isEqualTo(expected.toString());
        assertThat(samples(page.image())).isEqualTo(samples(expected.image()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 17})
    void anInterlacedGifOfAnyHeightHasItsRowsInOrder(int height) throws IOException {
        IntStream passes = IntStream.of(0, 8, 16, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15)
                .filter(y -> y < height);
        assertThat(samples(
                        read(StillBytes.gif(height, true, bytes(passes.boxed().toArray())))
                                .image()))
                .isEqualTo(IntStream.range(0, height).toArray());
    }

    @Test
    void aLosslessJpegOfTwelveBitsKeepsItsWhite() throws IOException {
        Page page = read(fixture("lossless-12.jpg"));
        assertThat(samples(write(page, FileFormat.PNG).page().image().roi(0, 0, 3, 1)))
                .isEqualTo(new int[] {0, 16, 65_535});
    }

    @Test
    void anAnimatedPngCountsTheFramesAfterItsImage() throws IOException {
        byte[] frame = chunk("fcTL", new byte[26]);
        byte[] still = png(1, 8, 0, bytes(7), chunk("acTL", ints(2, 0)), frame);
        byte[] file = bytes(
                Arrays.copyOf(still, still.length - 12),
                frame,
                chunk("fdAT", ints(2), deflated(bytes(0, 9))),
                chunk("IEND"));
        assertThat(write(read(file), FileFormat.PNG).losses())
                .containsExactly("This is not carried over to PNG: 1 more frame of the animation.");
    }

    @Test
    void whatLiesBehindAPictureIsNamedUnlessItIsPadding() throws IOException {
        byte[] thumbnail = segment(0xE0, "JFXX", 0, 0x10, jpeg());
        for (byte[] file :
                List.of(jpeg(thumbnail), png(1, 8, 0, bytes(7)), fixture("lossy.webp"), fixture("gradient.gif"))) {
            assertThat(read(bytes(file, new byte[100], "\n")).metadata().unread())
                    .isEmpty();
            assertThat(read(bytes(file, new byte[70_000], ints(24), "ftypmp42"))
                            .metadata()
                            .unread())
                    .containsExactly("a video behind the picture");
            assertThat(read(bytes(file, jpeg())).metadata().unread())
                    .containsExactly("other images behind the picture");
            assertThat(read(bytes(file, "PK")).metadata().unread()).containsExactly("data behind the picture");
        }
    }

    @ParameterizedTest
    @CsvSource({"40, 6", "56, 3", "108, 3", "124, 3"})
    void aPackedBmpKeepsItsAlphaUnderEveryHeader(int header, int compression) throws IOException {
        Page four = read(
                bmp(header, 2, 16, compression, new int[] {0xF00, 0xF0, 0xF, 0xF000}, bytes(0x00, 0x8F, 0x12, 0x03)));
        assertThat(samples(four.image())).isEqualTo(new int[] {255, 0, 0, 136, 51, 17, 34, 0});
        Page one = read(bmp(
                header, 2, 16, compression, new int[] {0x7C00, 0x3E0, 0x1F, 0x8000}, bytes(0x1F, 0x80, 0x00, 0x7C)));
        assertThat(samples(one.image())).isEqualTo(new int[] {0, 0, 255, 255, 255, 0, 0, 0});
        Page ten = read(bmp(
                header,
                1,
                32,
                compression,
                new int[] {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000},
                bytes(1, 0, 0xF0, 0x7F)));
        assertThat(samples(ten.image())).isEqualTo(new int[] {65_535, 0, 64, 21_845});
    }

    @Test
    void aBmpHasAlphaOnlyWhereItSaysSo() throws IOException {
        assertThat(samples(
                        read(bmp(40, 1, 32, 0, new int[0], bytes(1, 2, 3, 4))).image()))
                .isEqualTo(new int[] {3, 2, 1});
        int[] masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
        assertThat(samples(read(bmp(108, 1, 32, 3, masks, bytes(1, 2, 3, 0))).image()))
                .isEqualTo(new int[] {3, 2, 1});
    }

    @ParameterizedTest
    @EnumSource(names = {"PNG", "BMP", "PAM"})
    void losslessFormatsKeepEverySample(FileFormat format) throws IOException {
        for (Layout layout : List.of(Layout.C3, Layout.AC4)) {
            Page page = noise(layout, Metadata.NONE);
            assertThat(samples(write(page, format).page().image())).isEqualTo(samples(page.image()));
        }
        Page hidden = read(png(2, 8, 6, bytes(9, 8, 7, 0, 1, 2, 3, 255)));
        assertThat(samples(write(hidden, format).page().image())).isEqualTo(samples(hidden.image()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, 1023, 4095, 16_383})
    void whiteStaysWhite(int white) throws IOException {
        Page page = read(bytes("P2 3 1 " + white + " 0 1 " + white));
        assertThat(page.metadata().white()).hasValue(white);
        assertThat(samples(write(page, FileFormat.PGM).page().image())).isEqualTo(new int[] {0, 1, white});
        Written png = write(page, FileFormat.PNG);
        assertThat(samples(png.page().image())).isEqualTo(new int[] {0, Math.round(65_535f / white), 65_535});
        assertThat(png.losses()).isEmpty();
    }

    @Test
    void alphaHasItsTypesRangeWhateverTheMaxval() throws IOException {
        byte[] file =
                bytes("P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 15\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n", 15, 15, 1, 5);
        assertThat(write(read(file), FileFormat.PAM).file()).isEqualTo(file);
        Page png = write(read(file), FileFormat.PNG).page();
        assertThat(samples(png.image())).isEqualTo(new int[] {255, 17});
        assertThat(samples(png.alpha().orElseThrow())).isEqualTo(new int[] {255, 85});
    }

    @ParameterizedTest
    @CsvSource({"2, GRAYSCALE, 2", "4, RGB, 2", "5, GRAYSCALE, 5"})
    void furtherBandsOfPamAreData(int depth, String type, int images) throws IOException {
        byte[] file = bytes(
                "P7\nWIDTH 1\nHEIGHT 1\nDEPTH " + depth + "\nMAXVAL 255\nTUPLTYPE " + type + "\nENDHDR\n",
                "abcde".substring(0, depth));
        Page page = read(file);
        assertThat(page.images()).hasSize(images);
        assertThat(page.hasAlpha()).isFalse();
        assertThrows(IllegalStateException.class, page::image);
        assertThat(write(page, FileFormat.PAM).file()).isEqualTo(file);
        assertThat(assertThrows(ImageFileException.class, () -> write(page, FileFormat.PNG))
                        .reason())
                .isEqualTo(ImageFileException.Reason.BANDS);
    }
}
