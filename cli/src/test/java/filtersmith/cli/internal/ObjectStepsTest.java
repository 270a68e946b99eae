package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** The steps that go by statistics or objects mind what the samples mean. */
final class ObjectStepsTest extends CommandTest {
    private static final String CHECKERS = "10".repeat(300);

    @Test
    void aRingIsFilledAndNumberedAndSpecksAndEdgesGo() throws IOException {
        draw("in.pgm", 255, "9000000 0088800 0081800 0088800 0000090 0700000 0000000");
        apply(
                        "in.pgm",
                        "out.tif",
                        "threshold:level=otsu",
                        "fillholes",
                        "clearedge",
                        "removesmall:area=2",
                        "label:connectivity=4")
                .succeeds();
        assertThat(digits("out.tif")).isEqualTo("0000000 0011100 0011100 0011100 0000020 0000000 0000000");
        apply("out.tif", "far.tif", "distance").succeeds();
        assertThat(raster("far.tif").getSampleDouble(3, 2, 0)).isEqualTo(2.0);
    }

    private String digits(String name) throws IOException {
        String all = DoubleStream.of(samples(name))
                .mapToObj(value -> String.valueOf((int) value))
                .collect(Collectors.joining());
        return all.replaceAll(".{" + raster(name).getWidth() + "}(?=.)", "$0 ");
    }

    @Test
    void twelveBitsKeepTheirWhite() throws IOException {
        draw("in.pgm", 4095, "1289 1289 1289 1289");
        for (String step : List.of(
                "threshold:level=otsu",
                "threshold:level=otsu,mode=inverse",
                "adaptive:size=3",
                "sauvola:size=3",
                "autocontrast",
                "equalize",
                "clahe:tiles=1,limit=0")) {
            assertThat(apply("in.pgm", "out.pgm", step).succeeds().err()).doesNotContain("lowered");
            assertThat(read("out.pgm")).contains("4095");
            assertThat(measure("out.pgm").columns("max")).isEqualTo("4095");
        }
    }

    @Test
    void noDataEntersNoLevelAndNoObject() throws IOException {
        write("in.pgm", "P2 5 1 255 10 20 200 20 10 ");
        declareNoData("in.pgm", 200);
        assertThat(measure("in.pgm", "--objects", "threshold:level=otsu", "label")
                        .succeeds()
                        .columns("label", "area", "left"))
                .isEqualTo("1,1,1 2,1,3");
        assertThat(measure("in.pgm", "autocontrast").columns("count", "min", "max"))
                .isEqualTo("4,0,255");
        assertThat(measure("in.pgm", "adaptive:size=3").columns("count", "sum")).isEqualTo("4,510");
        assertThat(measure("in.pgm", "distance").columns("count", "sum")).isEqualTo("4,6");
    }

    @Test
    void transparentPixelsEnterNoLevelAndNoObject() throws IOException {
        write(
                "in.pam",
                "P7\nWIDTH 5\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n"
                        + bytes(10, 255, 20, 1, 200, 0, 20, 255, 10, 255));
        apply("in.pam", "colour.png", "colourmap:colours=000000/ffffff").succeeds();
        for (String name : List.of("in.pam", "colour.png")) {
            assertThat(measure(name, "--objects", "threshold:level=otsu", "gray", "label")
                            .succeeds()
                            .columns("left", "mean"))
                    .isEqualTo("1,20 3,20");
            assertThat(measure(name, "--objects", "--alpha=drop", "gray", "threshold:level=otsu", "label")
                            .columns("left", "mean"))
                    .isEqualTo("2,200");
            assertThat(measure(name, "equalize", "gray").columns("count", "max"))
                    .isEqualTo("4,255");
        }
    }

    @Test
    void labelsAreNotSqueezed() throws IOException {
        draw("in.pgm", 255, CHECKERS);
        apply("in.pgm", "out.png", "label").fails(1, "cannot hold 32f", "convert:to=16u, which keeps the labels");
        apply("in.pgm", "out.png", "label", "convert:to=8u").fails(1, "reach 300", "16u");
        apply("in.pgm", "out.jpg", "crop:x=0,y=0,size=9x1", "label", "convert:to=8u")
                .fails(1, "would change the labels");
        assertThat(names("")).containsExactly("in.pgm");
        apply("in.pgm", "out.png", "label", "convert:to=16u").succeeds();
        assertThat(samples("out.png")[598]).isEqualTo(300.0);
        draw("line.pgm", 255, "0" + "1".repeat(300));
        assertThat(apply("line.pgm", "far.png", "distance", "convert:to=8u")
                        .succeeds()
                        .err())
                .contains("beyond 255 were lowered");
    }

    @Test
    void theFieldsOfAFrameAreLabelledTogether() throws IOException {
        write("in.y4m", "YUV4MPEG2 W2 H4 It Cmono\nFRAME\n" + bytes(9, 0, 0, 0, 0, 9, 0, 9));
        apply("in.y4m", "out.tif", "label").succeeds();
        assertThat(digits("out.tif")).isEqualTo("10 00 02 02");
        apply("in.y4m", "out.jpg", "label", "convert:to=8u").fails(1, "would change the labels");
    }

    @Test
    void labelsHaveNoWhiteLevel() throws IOException {
        draw("in.pgm", 256, CHECKERS);
        apply("in.pgm", "out.pgm", "label", "convert:to=16u").succeeds();
        assertThat(measure("out.pgm").columns("max")).isEqualTo("300");
    }

    @Test
    void colourBecomesGrayForEdgesAndIsRefusedForObjects() throws IOException {
        write("in.ppm", "P3 4 1 255 0 0 0 0 0 0 0 200 0 0 200 0 ");
        apply("in.ppm", "out.png", "canny:low=50,high=100").succeeds();
        assertThat(samples("out.png")).isEqualTo(new double[] {0, 255, 0, 0});
        apply("in.ppm", "out.tif", "label").fails(1, "step gray");
        assertThat(run("source", "canny:low=1,high=2").succeeds().text()).contains("struct ByteRidges");
        run("source", "label").fails(1, "by hand");
    }
}
