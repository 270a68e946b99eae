package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The steps that are built-in graphs mind what the samples mean. */
final class RecipeStepsTest extends CommandTest {
    private static final List<String> SMOOTHING = List.of(
            "guided:radius=1,epsilon=9999",
            "diffusion:edge=999,rounds=3",
            "deconvolve:weights=1/2/1,size=3x1,rounds=2");

    @Test
    void noDataAndTransparentPixelsTintNothing() throws IOException {
        write("holed.pgm", "P2 5 1 255 20 20 200 20 20 ");
        declareNoData("holed.pgm", 200);
        write(
                "clear.pam",
                "P7\nWIDTH 5\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n"
                        + bytes(20, 255, 20, 9, 200, 0, 20, 255, 20, 255));
        for (String name : List.of("holed.pgm", "clear.pam")) {
            for (String step : SMOOTHING) {
                assertThat(measure(name, step).succeeds().columns("count", "min", "max"))
                        .isEqualTo("4,20,20");
            }
            assertThat(measure(name, "pyramiddown:levels=2").succeeds().columns("min", "max"))
                    .isEqualTo("20,20");
        }
    }

    @Test
    void aPyramidsLevelAndItsDetailAddUpToThePicture() throws IOException {
        draw("in.pgm", 255, "90817 02938 47561");
        apply("in.pgm", "coarse.tif", "convert:to=32f", "pyramiddown", "pyramidup:size=5x3")
                .succeeds();
        apply("in.pgm", "detail.tif", "pyramiddetail").succeeds();
        apply("coarse.tif", "out.tif", "-i", path("detail.tif"), "add").succeeds();
        assertThat(samples("out.tif"))
                .usingTolerance(1e-5)
                .containsExactly(9, 0, 8, 1, 7, 0, 2, 9, 3, 8, 4, 7, 5, 6, 1)
                .inOrder();
    }

    @Test
    void aGuideSharpensAnEdge() throws IOException {
        draw("in.pgm", 255, "0003699");
        draw("guide.pgm", 255, "0000999");
        apply("in.pgm", "out.tif", "-i", path("guide.pgm"), "jointguided:radius=6,epsilon=0.001")
                .succeeds();
        assertNear(samples("out.tif"), 1, 0, 0, 0, 0, 9, 9, 9);
    }
}
