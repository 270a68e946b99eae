package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.io.internal.tiff.TiffSketch.bytes;
import static filtersmith.io.internal.tiff.TiffSketch.floats;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static filtersmith.io.internal.tiff.TiffSketch.packed;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import filtersmith.PixelType;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.Resolution;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Picture;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.awt.Rectangle;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

final class TiffSamplesTest extends TiffCase {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 200})
    void everyBandIsFilteredAndNoneIsAlpha(int bands) throws IOException {
        int[] stored = IntStream.range(0, 3 * bands)
                .map(i -> i / bands == 1 ? 3 * (i % bands % 80) : 0)
                .toArray();
        Page out = page(written(filtered(
                page(new TiffSketch(3, 1, bands, 8, 1).block(bytes(stored)).file()), BOX)));
        assertThat(out.images()).hasSize(bands);
        assertThat(out.hasAlpha()).isFalse();
        assertSamples(
                out,
                IntStream.range(0, 3 * bands).mapToDouble(i -> i % bands % 80).toArray());
    }

    @Test
    void aFourthBandThatIsNotMarkedIsNotAlpha() throws IOException {
        TiffSketch file = new TiffSketch(3, 1, 4, 8, 2).block(bytes(1, 2, 3, 0, 1, 2, 3, 90, 1, 2, 3, 0));
        for (byte[] in : List.of(file.file(), file.tag(338, 0).file())) {
            byte[] out = written(filtered(page(in), BOX));
            assertSamples(page(out), 1, 2, 3, 30, 1, 2, 3, 30, 1, 2, 3, 30);
            assertThat(tag(out, 338)).isEqualTo("0");
            assertThat(tag(out, 262)).isEqualTo("2");
        }
    }

    @Test
    void alphaKeepsItsPlaceAmongOtherBandsAndIsDividedOut() throws IOException {
        Page in = page(new TiffSketch(1, 1, 3, 8, 1)
                .tag(338, 1, 0)
                .block(bytes(20, 51, 7))
                .file());
        assertSamples(in, 100, 7, 51);
        byte[] out = written(in);
        assertThat(tag(out, 338)).isEqualTo("2 0");
        assertThat(jdkReader(out).read(0).getRaster().getPixel(0, 0, (int[]) null))
                .isEqualTo(new int[] {100, 51, 7});
    }

    /** Each file is cut up here by the letter of the standard, and any area of it must give the samples back. */
    @Test
    void everyLayoutGivesItsSamples() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int bits = round % 32 + 1;
            int bands = 1 + random.nextInt(4);
            int width = 1 + random.nextInt(37);
            int height = 1 + random.nextInt(29);
            boolean signed = random.nextBoolean();
            boolean tiled = random.nextBoolean();
            int planes = random.nextBoolean() ? bands : 1;
            int compression = List.of(1, 8, 50_000, 34_925).get(random.nextInt(round < 32 ? 4 : 3));
            boolean predicted = compression != 1 && bits % 8 == 0 && random.nextBoolean();
            ByteOrder order = random.nextBoolean() ? BIG_ENDIAN : LITTLE_ENDIAN;
            int across = tiled ? 16 : width;
            int down = tiled ? 16 : 1 + random.nextInt(height);
            long[] values =
                    random.longs((long) width * height * bands, 0, 1L << bits).toArray();
            TiffSketch sketch = new TiffSketch(width, height, bands, bits, 1)
                    .tag(259, compression)
                    .tag(317, predicted ? 2 : 1)
                    .tag(284, planes > 1 ? 2 : 1)
                    .tag(339, signed ? 2 : 1)
                    .tag(tiled ? 323 : 278, down);
            if (tiled) {
                sketch.tag(322, across);
            }
            int step = bands / planes;
            for (int plane = 0; plane < planes; plane++) {
                for (int top = 0; top < height; top += down) {
                    for (int left = 0; left < width; left += across) {
                        ByteArrayOutputStream block = new ByteArrayOutputStream();
                        for (int y = top; y < (tiled ? top + down : Math.min(height, top + down)); y++) {
                            long[] row = new long[across * step];
                            for (int i = 0; y < height && i < Math.min(across, width - left) * step; i++) {
                                row[i] = values[(y * width + left) * bands + plane + i * planes];
                            }
                            for (int i = row.length - 1; predicted && i >= step; i--) {
                                row[i] -= row[i - step];
                            }
                            for (int i = 0; order == LITTLE_ENDIAN && bits % 8 == 0 && i < row.length; i++) {
                                row[i] = Long.reverseBytes(row[i]) >>> (64 - bits);
                            }
                            block.write(packed(bits, row));
                        }
                        sketch.block(compressed(block.toByteArray(), compression));
                    }
                }
            }
            int x = random.nextInt(width);
            int y = random.nextInt(height);
            Rectangle area = new Rectangle(x, y, 1 + random.nextInt(width - x), 1 + random.nextInt(height - y));
            TiffInput in = new TiffInput(new ByteArrayImageInputStream(TiffSketch.file(order, sketch)));
            Picture read = new BlockReader(in, in.directory(in.first())).read(area, 0, 0, 0);
            int rowSamples = area.width * bands;
            assertWithMessage("round %s", round)
                    .that(IntStream.range(0, read.sampleCount())
                            .mapToLong(i -> (long) read.sample(i))
                            .toArray())
                    .isEqualTo(IntStream.range(0, area.height * rowSamples)
                            .mapToLong(i -> values[((y + i / rowSamples) * width + x) * bands + i % rowSamples])
                            .map(value -> signed ? value << (64 - bits) >> (64 - bits) : value)
                            .toArray());
        }
    }

    static byte[] compressed(byte[] data, int compression) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream stream = switch (compression) {
            case 8 -> new DeflaterOutputStream(out);
            case 50_000 -> new ZstdOutputStream(out);
            case 34_925 -> new XZOutputStream(out, new LZMA2Options(0));
            default -> out;
        }) {
            stream.write(data);
        }
        return out.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"LZW, true", "LZW, false", "PackBits, true", "ZLib, false", "JPEG, true", "JPEG, false"})
    void whatTheJdkCompressesIsRead(String compression, boolean tiled) throws IOException {
        BufferedImage image = new BufferedImage(37, 29, BufferedImage.TYPE_3BYTE_BGR);
        double[] expected = IntStream.range(0, 37 * 29 * 3)
                .mapToDouble(i -> i / 3 % 37 + i / 111 + i % 3 * 60)
                .toArray();
        image.getRaster().setPixels(0, 0, 37, 29, expected);
        double[] read = samples(page(ofJdk(image, compression, tiled)));
        assertThat(read).hasLength(expected.length);
        double meanError = IntStream.range(0, read.length)
                .mapToDouble(i -> Math.abs(read[i] - expected[i]))
                .average()
                .orElseThrow();
        assertThat(meanError).isAtMost(compression.equals("JPEG") ? 2 : 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CCITT RLE", "CCITT T.4", "CCITT T.6"})
    void aFaxIsWhatItLooksLike(String compression) throws IOException {
        BufferedImage image = new BufferedImage(37, 29, BufferedImage.TYPE_BYTE_BINARY);
        int[] bits = new Random(2).ints(37 * 29, 0, 2).toArray();
        image.getRaster().setPixels(0, 0, 37, 29, bits);
        Page page = page(ofJdk(image, compression, false));
        assertSamples(page, Arrays.stream(bits).mapToDouble(bit -> 255 * bit).toArray());
        assertThat(page.metadata().inverted()).isFalse();
        assertSamples(
                page(new TiffSketch(3, 1, 1, 1, 0)
                        .tag(266, 2)
                        .block(bytes(0b001))
                        .file()),
                0,
                255,
                255);
    }

    @Test
    void aStripOfWebpGetsBackItsOpaqueAlpha() throws IOException {
        // The pixels 1 2 3 and 4 5 6, lossless.
        byte[] webp = HexFormat.of()
                .parseHex(
                        "524946462c000000574542505650384c200000002f010000000fa010400014340a01044041a31040001434f31ff91f2a10d1ff00");
        assertSamples(
                page(new TiffSketch(2, 1, 4, 8, 2)
                        .tag(338, 2)
                        .tag(259, 50_001)
                        .block(webp)
                        .file()),
                1,
                2,
                3,
                255,
                4,
                5,
                6,
                255);
    }

    @Test
    void zstandardMayDeclareAnyWindow() throws IOException {
        // What zstd --ultra -22 makes of a stream of 64 sevens.
        byte[] frame = HexFormat.of().parseHex("28b52ffd048845000010070701009300169592e539");
        assertSamples(
                page(new TiffSketch(64, 1, 1, 8, 1)
                        .tag(259, 50_000)
                        .block(frame)
                        .file()),
                DoubleStream.generate(() -> 7).limit(64).toArray());
    }

    @Test
    void shortFloatsAndTheirPredictorAreRead() throws IOException {
        byte[] halves = packed(16, 0x3E00, 0xC000, 1, 0x7C00, 0x7E00);
        assertSamples(
                page(TiffSketch.file(
                        BIG_ENDIAN, new TiffSketch(5, 1, 1, 16, 1).tag(339, 3).block(halves))),
                1.5,
                -2,
                0x1p-24,
                Double.POSITIVE_INFINITY,
                Double.NaN);
        assertSamples(
                page(new TiffSketch(2, 1, 1, 24, 1)
                        .tag(339, 3)
                        .block(bytes(0, 0x80, 0x3F, 0, 0, 0xC0))
                        .file()),
                1.5,
                -2);
        // 3FC00000 and C0000000, sorted by significance, and then as differences.
        byte[] predicted = compressed(bytes(0x3F, 0x81, 0, 0x40, 0, 0, 0, 0), 8);
        TiffSketch sketch = new TiffSketch(2, 1, 1, 32, 1)
                .tag(339, 3)
                .tag(259, 8)
                .tag(317, 3)
                .block(predicted);
        assertSamples(page(sketch.file()), 1.5, -2);
        assertSamples(page(TiffSketch.file(BIG_ENDIAN, sketch)), 1.5, -2);
    }

    @Test
    void gdalsIntegersOf24BitsAreReversed() throws IOException {
        assertSamples(
                page(new TiffSketch(1, 1, 1, 24, 1)
                        .tag(34735, 1, 1, 0, 0)
                        .block(bytes(1, 2, 3))
                        .file()),
                0x010203);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 12, 14})
    void whiteStaysWhite(int bits) throws IOException {
        int white = (1 << bits) - 1;
        Page in = page(new TiffSketch(3, 1, 1, bits, 1)
                .block(packed(bits, white, 5, 0))
                .file());
        assertThat(in.metadata().white()).hasValue(white);
        byte[] out = written(in);
        assertThat(tag(out, 258)).isEqualTo(String.valueOf(bits));
        assertThat(jdkReader(out).read(0).getRGB(0, 0)).isEqualTo(0xFFFFFFFF);
        assertSamples(page(out), white, 5, 0);
    }

    @Test
    void aWhiteThatNoDepthHasIsScaled() throws IOException {
        Page in = page(gray(100, 20).file());
        assertSamples(page(written(in.with(in.metadata().withWhite(100)))), 255, 51);
    }

    @Test
    void deepAlphaStaysOpaque() throws IOException {
        Page in = page(new TiffSketch(1, 1, 2, 12, 1)
                .tag(338, 2)
                .block(packed(12, 100, 4095))
                .file());
        byte[] out = written(filtered(in, BOX));
        assertSamples(page(out), samples(in));
        assertThat(samples(page(written(List.of(filtered(in, BOX)), FileFormat.PNG)))[1])
                .isEqualTo(65_535);
    }

    @Test
    void redOfFourBitsStaysRed() throws IOException {
        assertSamples(
                page(new TiffSketch(1, 1, 3, 4, 2).block(packed(4, 15, 0, 1)).file()), 255, 0, 17);
    }

    @Test
    void theClassesOfAMapKeepTheirNumbers() throws IOException {
        Page in = page(new TiffSketch(3, 1, 1, 4, 1)
                .value(42113, "15")
                .block(packed(4, 1, 2, 15))
                .file());
        Page out = page(written(in));
        assertSamples(out, 1, 2, 15);
        assertThat(out.metadata().noData()).hasValue(15);
    }

    @Test
    void whatASparseFileLeavesOutIsNoDataOrZero() throws IOException {
        TiffSketch sparse = new TiffSketch(1, 2, 1, 32, 1)
                .tag(339, 3)
                .tag(278, 1)
                .block(floats(5))
                .block(bytes());
        assertSamples(page(sparse.file()), 5, 0);
        assertSamples(page(sparse.value(42113, "-9999").file()), 5, -9999);
    }

    @Test
    void subsampledChromaAndInksBecomeRgb() throws IOException {
        TiffSketch video = new TiffSketch(3, 1, 3, 8, 6).tag(530, 2, 1).block(bytes(16, 235, 128, 128, 81, 0, 90, 240));
        assertThat(samples(page(video.value(532, new double[] {16, 235, 128, 240, 128, 240})
                        .file())))
                .usingTolerance(2)
                .containsExactly(new double[] {0, 0, 0, 255, 255, 255, 255, 0, 0})
                .inOrder();
        Page inks = page(new TiffSketch(2, 1, 5, 8, 5)
                .tag(338, 2)
                .block(bytes(0, 255, 255, 0, 9, 0, 0, 0, 55, 255))
                .file());
        assertSamples(inks, 255, 0, 0, 9, 200, 200, 200, 255);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 7})
    void jpegKeepsItsSamplesUnderALinearProfile(int compression) throws IOException {
        BufferedImage flat = new BufferedImage(16, 16, BufferedImage.TYPE_3BYTE_BGR);
        IntStream.range(0, 256).forEach(i -> flat.setRGB(i % 16, i / 16, 119 << 16 | 128 << 8 | 135));
        ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
        ImageIO.write(flat, "jpeg", jpeg);
        byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
        TiffSketch sketch = new TiffSketch(16, 16, 3, 8, 6)
                .tag(259, compression)
                .value(34675, profile)
                .block(jpeg.toByteArray());
        if (compression == 6) {
            sketch.tag(513, sketch.tag(513, 0).file().length - jpeg.size());
        }
        Page page = page(written(page(sketch.file())));
        assertThat(Arrays.copyOf(samples(page), 3))
                .usingTolerance(1)
                .containsExactly(new double[] {119, 128, 135})
                .inOrder();
        assertThat(page.metadata().profile().orElseThrow()).isEqualTo(profile);
    }

    @Test
    void aPictureIsTurnedUprightButAMapStaysInItsPlace() throws IOException {
        TiffSketch sketch = gray(1, 2, 3)
                .tag(274, 8)
                .value(282, new TiffSketch.Fraction(200, 1))
                .value(283, new TiffSketch.Fraction(100, 1));
        Page picture = page(sketch.file());
        assertSamples(picture, 3, 2, 1);
        assertThat(picture.metadata().resolution()).hasValue(new Resolution(100, 200, Resolution.Unit.INCH));
        assertThat(tag(written(picture), 274)).isEmpty();
        byte[] map = written(
                page(sketch.value(33922, new double[] {0, 0, 0, 5, 6, 0}).file()));
        assertSamples(page(map), 1, 2, 3);
        assertThat(tag(map, 274)).isEqualTo("8");
    }

    @ParameterizedTest
    @CsvSource({
        "259, 34712, JPEG 2000",
        "259, 34887, LERC",
        "259, 50002, JPEG XL",
        "259, 777, scheme 777",
        "339, 6, complex",
        "258, 64, 64-bit integers",
        "262, 32803, raw file",
        "256, 20000, truncated",
        "257, 0, impossible"
    })
    void whatCannotBeReadIsNamed(int tag, int value, String words) {
        assertThat(refusal(gray(1, 2).tag(tag, value).file())).contains(words);
    }

    @Test
    void aBlockThatEndsEarlyIsNeverFilledIn() throws IOException {
        for (int compression : new int[] {8, 50_000, 34_925}) {
            byte[] file = new TiffSketch(3, 1, 1, 8, 1)
                    .tag(259, compression)
                    .block(compressed(bytes(1, 2), compression))
                    .file();
            assertThat(refusal(file)).contains("truncated");
        }
        assertThat(refusal(new TiffSketch(3, 1, 1, 8, 1)
                        .tag(259, 5)
                        .block(packed(9, 256, 1, 2, 257))
                        .file()))
                .contains("truncated");
        assertThat(refusal(new TiffSketch(3, 1, 1, 8, 1)
                        .tag(259, 32_773)
                        .block(bytes(1, 1, 2))
                        .file()))
                .contains("truncated");
    }

    @ParameterizedTest
    @EnumSource(PixelType.class)
    void everyTypeIsWrittenCompressedForTheJdkToRead(PixelType type) throws IOException {
        Picture picture = Picture.blank(type, 701, 333, 3);
        IntStream.range(0, picture.sampleCount()).forEach(i -> picture.setSample(i, type.stored(i % 997 * 70.5 - 900)));
        Page page = new HostPage(picture, Metadata.NONE).toPage(CPU);
        byte[] file = written(page);
        assertThat(file.length).isLessThan(picture.bytes().capacity() / 4);
        double[] expected = samples(page);
        assertThat(Arrays.equals(
                        jdkReader(file).read(0).getRaster().getPixels(0, 0, 701, 333, (double[]) null), expected))
                .isTrue();
        assertThat(Arrays.equals(samples(page(file)), expected)).isTrue();
    }

    @Test
    void aLongFileIsABigTiff() throws IOException {
        HostPage page = HostPage.of(page(gray(1, 2, 3).value(315, "An artist").file()));
        for (int limit : new int[] {1000, 100}) {
            Path file = Files.createFile(folder.resolve(limit + ".tif"));
            try (TiffEncoder encoder = new TiffEncoder(file, false, loss -> {}, limit)) {
                encoder.write(page);
                encoder.write(page);
            }
            assertThat(Files.readAllBytes(file)[2]).isEqualTo(limit == 100 ? 43 : 42);
            assertSamples(ImageFiles.readAll(file, CPU).get(1), 1, 2, 3);
        }
    }

    /** Nothing that is written is read again, and what pages share is stored once. */
    @Test
    void thousandsOfPagesShareTheirProfile() throws IOException {
        byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData();
        Page page = page(gray(9).value(34675, profile).file());
        byte[] file = written(Collections.nCopies(8000, page));
        assertThat(file.length).isLessThan(8000 * 200);
        try (PageReader reader = PageReader.open(new ByteArrayInputStream(file))) {
            assertThat(reader.count()).isEqualTo(8000);
            assertThat(reader.read(7999, CPU).metadata().profile().orElseThrow())
                    .isEqualTo(profile);
        }
    }
}
