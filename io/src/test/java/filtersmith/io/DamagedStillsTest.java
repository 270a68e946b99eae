package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.io.StillBytes.bytes;
import static filtersmith.io.StillBytes.chunk;
import static filtersmith.io.StillBytes.deflated;
import static filtersmith.io.StillBytes.fixture;
import static filtersmith.io.StillBytes.ints;
import static filtersmith.io.StillBytes.noise;
import static filtersmith.io.StillBytes.png;
import static filtersmith.io.StillBytes.read;
import static filtersmith.io.StillBytes.samples;
import static filtersmith.io.StillBytes.segment;
import static filtersmith.io.StillBytes.write;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Layout;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A file that cannot be read is refused in words, and never filled in. */
final class DamagedStillsTest {
    private static List<byte[]> files() throws IOException {
        Page photograph = read(StillMetadataTest.photograph());
        return List.of(
                StillMetadataTest.photograph(),
                write(photograph, FileFormat.PNG).file(),
                fixture("lossless-alpha.webp"),
                write(photograph, FileFormat.BMP).file(),
                write(noise(Layout.AC4, Metadata.NONE), FileFormat.BMP).file(),
                fixture("lossy-alpha.webp"),
                fixture("animated.webp"),
                fixture("gradient.gif"));
    }

    private static String refusal(byte[] file) {
        return assertThrows(ImageFileException.class, () -> read(file)).getMessage();
    }

    @Test
    void aCutFileIsTruncated() throws IOException {
        for (byte[] file : files()) {
            for (int length = file.length - 4; length > 12; length -= 1 + file.length / 20) {
                assertWithMessage("%s of %s bytes", length, file.length)
                        .that(refusal(Arrays.copyOf(file, length)))
                        .contains("truncated");
            }
        }
    }

    @Test
    void aGifWithTooFewPixelsIsNotFilledIn() {
        assertThat(refusal(StillBytes.gif(3, false, bytes(1, 2)))).contains("end in row 3");
    }

    @Test
    void aMutatedFileIsReadAndWrittenOrRefused() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        int rounds = Integer.getInteger("filtersmith.test.rounds", 60);
        for (byte[] file : files()) {
            for (int round = 0; round < rounds; round++) {
                try (Page page = read(mutated(file, random))) {
                    write(page, FileFormat.PAM);
                } catch (ImageFileException refusal) {
                    assertThat(refusal).hasMessageThat().endsWith(".");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(0);
    }

    /** Checksums would shield these from a mutation of the whole file. */
    @Test
    void mutatedMetadataNeverCostsThePicture() throws IOException {
        Random random = new Random(2);
        byte[] exif = StillMetadataTest.exif();
        byte[] iptc = bytes("Raw profile type iptc", 0, "\niptc\n 20\n3842494d04040000000000021c02\n");
        for (int round = 0; round < Integer.getInteger("filtersmith.test.rounds", 200); round++) {
            byte[] block = bytes(
                    mutated(Arrays.copyOf(exif, 200), random),
                    Arrays.copyOfRange(exif, 200, 200 + random.nextInt(exif.length - 200)));
            Page page = read(png(
                    1,
                    8,
                    0,
                    bytes(7),
                    chunk("eXIf", block),
                    chunk("tEXt", mutated(iptc, random)),
                    chunk("cHRM", mutated(ints(31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000), random)),
                    chunk("pHYs", mutated(bytes(ints(300, 200), 1), random))));
            for (FileFormat format : List.of(FileFormat.PNG, FileFormat.JPEG)) {
                assertThat(samples(write(page, format).page().image())).isEqualTo(new int[] {7});
            }
        }
    }

    static byte[] mutated(byte[] valid, Random random) {
        byte[] bytes = valid.clone();
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            bytes[random.nextInt(bytes.length)] =
                    (byte) new int[] {0, 1, 0x80, 0xFF, random.nextInt()}[random.nextInt(5)];
        }
        return bytes;
    }

    @Test
    void aTextThatUnpacksWithoutEndIsLeftOut() throws IOException {
        byte[] bomb = chunk("zTXt", "Comment", 0, 0, deflated(new byte[40 << 20]));
        Page page = read(png(1, 8, 0, bytes(7), bomb, bomb));
        assertThat(page.metadata().unread()).containsExactly("metadata beyond the limit of 32 MiB");
    }

    @Test
    void whatCannotBeReadIsNamedWithAWayOut() throws IOException {
        assertThat(refusal(bytes(ints(24), "ftypheic")))
                .isEqualTo("This is HEIF (HEVC), which cannot be read. Convert it to PNG or TIFF first.");
        assertThat(refusal(bytes(ints(24), "ftypavif"))).contains("AV1");
        assertThat(refusal(bytes(ints(24), "ftypisom"))).contains("ffmpeg");
        assertThat(refusal(bytes(0xFF, 0x0A))).contains("JPEG XL");
        assertThat(refusal(png(1, 8, 0, bytes(7), chunk("CgBI", ints(0))))).contains("Apple");
        assertThat(refusal(bytes(0xFF, 0xD8, segment(0xC9, 8, 0, 1, 0, 1, 1), 0xFF, 0xD9)))
                .contains("arithmetic");
        assertThat(refusal(bytes(0xFF, 0xD8, segment(0xC0, 8, 255, 255, 255, 255, 3), 0xFF, 0xD9)))
                .contains("65535x65535");
    }
}
