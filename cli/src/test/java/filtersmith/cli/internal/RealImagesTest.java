package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.awt.Rectangle;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files from other projects, where they lie beside the repository. Pillow gave the values. */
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
