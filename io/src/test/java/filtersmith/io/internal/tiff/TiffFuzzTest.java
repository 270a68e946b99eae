package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import filtersmith.io.ImageFileException;
import filtersmith.io.Page;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TiffFuzzTest extends TiffCase {
    private static final int[] EDGES = {0, 1, 2, 3, 8, 16, 127, 128, 255, '9', '-', '<', '"'};

    @ParameterizedTest
    @ValueSource(ints = {8, 34_925})
    void damageUnderAChecksumNeverGivesOtherSamples(int compression) throws IOException {
        byte[] rows = new byte[20 * 10];
        Random random = new Random(1);
        for (int i = 0; i < rows.length; i++) {
            rows[i] = (byte) random.nextInt(4);
        }
        byte[] block = TiffSamplesTest.compressed(rows, compression);
        double[] expected = samples(page(stripOf(block, compression)));
        int refused = 0;
        for (int i = 0; i < block.length; i++) {
            byte[] damaged = block.clone();
            damaged[i] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(samples(page(stripOf(damaged, compression)))).isEqualTo(expected);
            } catch (ImageFileException refusal) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(block.length / 2);
    }

    @Test
    void deflateNeedsNoChecksumAndMayHaveSpareRows() throws IOException {
        byte[] block = TiffSamplesTest.compressed(new byte[200], 8);
        assertThat(samples(page(stripOf(Arrays.copyOf(block, block.length - 4), 8))))
                .isEqualTo(new double[200]);
        assertThat(samples(page(stripOf(TiffSamplesTest.compressed(new byte[260], 8), 8))))
                .isEqualTo(new double[200]);
    }

    private static byte[] stripOf(byte[] block, int compression) {
        return new TiffSketch(20, 10, 1, 8, 1)
                .tag(259, compression)
                .block(block)
                .file();
    }

    /** Whatever is read must also be writable, and what is written must be read again. */
    @Test
    void aDamagedFileIsReadOrRefusedInWords() throws IOException {
        BufferedImage colour = new BufferedImage(20, 18, BufferedImage.TYPE_3BYTE_BGR);
        List<byte[]> seeds = List.of(
                TiffStacksTest.hyperstack(),
                TiffStacksTest.stack(ByteOrder.LITTLE_ENDIAN, 3, first -> first.value(270, TiffStacksTest.OME)),
                TiffStacksTest.stack(
                        ByteOrder.LITTLE_ENDIAN,
                        2,
                        first -> first.value(270, "{\"shape\": [2, 1, 1, 2], \"axes\": \"TZYX\"}")),
                TiffMeaningTest.map().file(),
                new TiffSketch(3, 2, 3, 8, 6).block(new byte[12]).file(),
                new TiffSketch(2, 1, 3, 12, 1)
                        .tag(338, 1, 0)
                        .tag(32997, 2)
                        .tag(32998, 2)
                        .tag(322, 2)
                        .tag(323, 1)
                        .block(new byte[18])
                        .file(),
                new TiffSketch(2, 1, 1, 32, 1)
                        .tag(339, 3)
                        .tag(317, 3)
                        .tag(259, 50_000)
                        .block(TiffSamplesTest.compressed(new byte[8], 50_000))
                        .file(),
                ofJdk(colour, "LZW", true),
                ofJdk(colour, "JPEG", false),
                ofJdk(new BufferedImage(20, 18, BufferedImage.TYPE_BYTE_BINARY), "CCITT T.6", false));
        Random random = new Random(Long.getLong("filtersmith.test.seed", 4));
        int read = 0;
        int rounds = Integer.getInteger("filtersmith.test.rounds", 500);
        for (int round = 0; round < rounds; round++) {
            byte[] file = seeds.get(round % seeds.size()).clone();
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int value = random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextInt();
                file[4 + random.nextInt(file.length - 4)] = (byte) value;
            }
            List<Page> pages;
            try {
                pages = pages(file);
            } catch (ImageFileException refused) {
                assertWithMessage("round %s", round).that(refused.getMessage()).endsWith(".");
                continue;
            }
            assertWithMessage("round %s", round).that(pages(written(pages))).hasSize(pages.size());
            read++;
        }
        assertThat(read).isIn(Range.open(rounds / 10, rounds * 9 / 10));
    }
}
