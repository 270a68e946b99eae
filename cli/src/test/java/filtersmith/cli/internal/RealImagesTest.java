package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.awt.Rectangle;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files from other projects, where they lie beside the repository. libpng, tifffile and Pillow gave the values. */
final class RealImagesTest extends CommandTest {
    private static String image(String name) {
        // Maven starts in the module, and other launchers in the repository.
        return Stream.of("../../shared/images", "../shared/images")
                .map(images -> Path.of(images, name).toAbsolutePath())
                .filter(Files::exists)
                .findFirst()
                .orElseGet(() -> abort("There is no " + name + " beside the repository."))
                .toString();
    }

    /** The checksum is the CRC-32 of all samples as big-endian doubles. */
    @ParameterizedTest
    @CsvSource({
        "basi6a16.png, 16u, 1478978504",
        "basn0g01.png, 8u, 3610339240",
        "basn0g04.png, 8u, 3973945561",
        "basn0g08.png, 8u, 73337525",
        "basn0g16.png, 16u, 2530914898",
        "basn2c08.png, 8u, 900385489",
        "basn2c16.png, 16u, 461316187",
        "basn3p08.png, 8u, 287468965",
        "basn4a08.png, 8u, 259906187",
        "basn6a08.png, 8u, 3746834332",
        "chelsea.png, 8u, 1874523580",
        "flower-minisblack-16.tif, 16u, 3903492544",
        "flower-rgb-planar-16.tif, 16u, 1442151447",
        "rgb-3c-8b.ppm, 8u, 1151252935",
        "seq-1c-32f-390fe673.tiff, 32f, 3531764225",
        "seq-1c-32f-deflate-fpredict-390fe673.tiff, 32f, 3531764225",
        "seq-1c-8b-multipage-adeefdcc.tiff, 8u, 4126711120",
        "seq-1c-i16-63af2488.tiff, 16s, 1996382854",
        "seq-3c-64f-9fff098a.tiff, 64f, 849144521"
    })
    void losslessFilesKeepEverySample(String name, String type, long checksum) throws IOException {
        apply(image(name), "out.tif", "box:size=1").succeeds();
        CRC32 crc = new CRC32();
        for (Raster page : pages("out.tif")) {
            assertThat(type(page)).isEqualTo(type);
            double[] samples = samples(page);
            ByteBuffer bytes = ByteBuffer.allocate(samples.length * Double.BYTES);
            bytes.asDoubleBuffer().put(samples);
            crc.update(bytes);
        }
        assertThat(crc.getValue()).isEqualTo(checksum);
    }

    @ParameterizedTest
    @CsvSource({
        "Landscape_1.jpg, 1800, 1200, 169.40, 98.26",
        "Landscape_6.jpg, 1800, 1200, 169.71, 98.43",
        "baseline_grayscale.jpg, 32, 32, 206.95, 196.67",
        "pil_sample_cmyk.jpg, 100, 100, 23.98, 30.23",
        "progressive_ycbcr420.jpg, 32, 32, 172.08, 200.12"
    })
    void jpegFilesAreUprightAndInTheirColours(
            String name, int width, int height, double topLeftMean, double firstBandMean) throws IOException {
        apply(image(name), "out.tif", "box:size=1").succeeds();
        Raster out = raster("out.tif");
        assertThat(out.getBounds()).isEqualTo(new Rectangle(width, height));
        assertThat(mean(out.getPixels(0, 0, width / 2, height / 2, (int[]) null)))
                .isWithin(1)
                .of(topLeftMean);
        assertThat(mean(out.getSamples(0, 0, width, height, 0, (int[]) null)))
                .isWithin(1)
                .of(firstBandMean);
    }

    private static double mean(int[] samples) {
        return Arrays.stream(samples).average().orElseThrow();
    }

    @Test
    void videoKeepsEveryByte() throws IOException {
        String video = image("small_input.y4m");
        apply(video, "out.y4m").succeeds();
        assertThat(read("out.y4m")).isEqualTo(read(video));

        // By planes, since this clip has samples outside RGB, which a step on RGB clips.
        apply(video, "planes.y4m", "--planes", "each", "box:size=1").succeeds();
        assertThat(read("planes.y4m")).isEqualTo(read(video));
    }
}
