package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import filtersmith.io.ImageFileException;
import filtersmith.io.Page;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class TiffFuzzTest extends TiffCase {
    private static final int[] EDGES = {0, 1, 2, 3, 8, 16, 127, 128, 255, '9', '-', '<', '"'};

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
