package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.io.Page;
import filtersmith.io.internal.HostPage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files from other projects on their way through TIFF, where they lie beside the repository. libpng, tifffile and libtiff gave the values. */
final class RealFilesTest extends TiffCase {
    private static byte[] file(String name) throws IOException {
        // Maven starts in the module, and other launchers in the repository.
        return Files.readAllBytes(Stream.of("../../shared/images", "../shared/images")
                .map(images -> Path.of(images, name))
                .filter(Files::exists)
                .findFirst()
                .orElseGet(() -> abort("There is no " + name + " beside the repository.")));
    }

    /** The checksum is the CRC-32 of all samples as big-endian doubles. */
    @ParameterizedTest
    @CsvSource({
        "basi6a16.png, 16u, 4, true, 1478978504",
        "basn0g01.png, 8u, 1, false, 3610339240",
        "basn0g04.png, 8u, 1, false, 3973945561",
        "basn0g08.png, 8u, 1, false, 73337525",
        "basn0g16.png, 16u, 1, false, 2530914898",
        "basn2c08.png, 8u, 3, false, 900385489",
        "basn2c16.png, 16u, 3, false, 461316187",
        "basn3p08.png, 8u, 3, false, 287468965",
        "basn4a08.png, 8u, 2, true, 259906187",
        "basn6a08.png, 8u, 4, true, 3746834332",
        "chelsea.png, 8u, 3, false, 1874523580",
        "rgb-3c-8b.ppm, 8u, 3, false, 1151252935",
        "caspian.tif, 64f, 3, false, 3374643544",
        "float_raster_with_nodata.tif, 32f, 1, false, 2224887811",
        "flower-minisblack-16.tif, 16u, 1, false, 3903492544",
        "flower-rgb-planar-16.tif, 16u, 3, false, 1442151447",
        "geo-5b.tif, 16s, 5, false, 3152207673",
        "ladoga.tif, 16u, 1, false, 53583503",
        "multipage_rgb.tif, 64f, 3, false, 2361804044",
        "predictor-3-gray-f32.tif, 32f, 1, false, 2873298772",
        "rgb-byte-tenth.tif, 8u, 3, false, 487812642",
        "seq-1c-32f-390fe673.tiff, 32f, 1, false, 3531764225",
        "seq-1c-32f-deflate-fpredict-390fe673.tiff, 32f, 1, false, 3531764225",
        "seq-1c-8b-multipage-adeefdcc.tiff, 8u, 1, false, 4126711120",
        "seq-1c-i16-63af2488.tiff, 16s, 1, false, 1996382854",
        "seq-3c-64f-9fff098a.tiff, 64f, 3, false, 849144521",
        "seq-3c-i16-f7fcf423.tiff, 16s, 3, false, 619818525",
        "shapes_hyper.tif, 32f, 7, false, 2216160755",
        "shapes_zstd.tif, 8u, 3, false, 1972585219"
    })
    void everySampleIsKept(String name, String type, int bands, boolean alpha, long checksum) throws IOException {
        CRC32 crc = new CRC32();
        for (Page page : pages(written(pages(file(name))))) {
            assertThat(HostPage.of(page).picture().channels()).isEqualTo(bands);
            assertThat(page.images().get(0).type().label()).isEqualTo(type);
            assertThat(page.hasAlpha()).isEqualTo(alpha);
            double[] samples = samples(page);
            ByteBuffer bytes = ByteBuffer.allocate(samples.length * Double.BYTES);
            bytes.asDoubleBuffer().put(samples);
            crc.update(bytes);
        }
        assertThat(crc.getValue()).isEqualTo(checksum);
    }

    @ParameterizedTest
    @CsvSource({
        "zackthecat.tif, 57.94, 58.11, 58.03, 53.62",
        "flower-separated-contig-08.tif, 49.13, 47.81, 35.81, 44.65"
    })
    void coloursAgreeWithLibtiff(String name, double red, double green, double blue, double deviation)
            throws IOException {
        double[] samples = samples(page(file(name)));
        double[] means = IntStream.range(0, 3)
                .mapToDouble(band -> IntStream.range(0, samples.length / 3)
                        .mapToDouble(i -> samples[3 * i + band])
                        .average()
                        .orElseThrow())
                .toArray();
        assertThat(means)
                .usingTolerance(1.5)
                .containsExactly(new double[] {red, green, blue})
                .inOrder();
        double mean = Arrays.stream(means).average().orElseThrow();
        double variance = Arrays.stream(samples)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElseThrow();
        assertThat(Math.sqrt(variance)).isWithin(1).of(deviation);
    }

    @Test
    void noDataStaysOutOfAMean() throws IOException {
        Page in = page(file("float_raster_with_nodata.tif"));
        Page out = page(written(filtered(in, BoxFilter.of(Mask.rectangle(3, 3)))));
        double noData = out.metadata().noData().orElseThrow();
        DoubleSummaryStatistics valid =
                Arrays.stream(samples(out)).filter(value -> value != noData).summaryStatistics();
        assertThat(valid.getCount()).isEqualTo(98);
        assertThat(valid.getMin()).isAtLeast(0);
        assertThat(valid.getMax()).isAtMost(0.25);
        assertThat(out.metadata().placement())
                .hasValue(in.metadata().placement().orElseThrow());
    }
}
