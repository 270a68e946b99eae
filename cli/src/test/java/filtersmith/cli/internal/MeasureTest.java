package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

final class MeasureTest extends CommandTest {
    private static final String STEPS = """
            import filtersmith.*;
            @Filter(types = PixelType.U8)
            final class Steps {
                @Kernel
                static void add(@Radius(1) IntWindow in, int least, Count edges, Max rise, @Bins(2) Sums byParity) {
                    int step = in.at(1, 0) - in.at(0, 0);
                    rise.add(step);
                    byParity.add(in.at(0, 0) % 2, in.at(0, 0));
                    if (step >= least) {
                        edges.add();
                    }
                }
            }
            """;

    @Test
    void eachBandHasARow() throws IOException {
        write("in.ppm", "P3 2 1 255 1 10 0 3 15 0 ");
        assertThat(measure("in.ppm", "--percentiles=50/12.5").succeeds().text()).isEqualTo("""
                page,channel,count,min,max,mean,deviation,sum,p50,p12.5
                1,0,2,1,3,2,1,4,2,1.25
                1,1,2,10,15,12.5,2.5,25,12.5,10.625
                1,2,2,0,0,0,0,0,0,0
                """);
        assertThat(measure(fixture("pages.tif")).columns("page")).isEqualTo("1 2 3");
        assertThat(measure("pages.tif", "--page=2").columns("page")).isEqualTo("2");
    }

    @Test
    void noDataIsLeftOut() throws IOException {
        draw("in.pgm", 3, "0 3 3 1 2");
        declareNoData("in.pgm", 2);
        assertThat(measure("in.pgm", "--percentiles=50").columns("count", "mean", "p50"))
                .isEqualTo("4,1.75,2");
        assertThat(measure("in.pgm", "--histogram").columns("low", "count")).isEqualTo("0,1 1,1 2,0 3,2");
        assertThat(measure("in.pgm", "--bins=2", "convert:to=32f").columns("low", "high", "count"))
                .isEqualTo("0,1.5,2 1.5,3,2");
    }

    @Test
    void floatingBinsSpanTheFiniteSamples() throws IOException {
        try (Device device = Device.reference();
                Image image = Image.allocate(PixelType.F32, Layout.C1, 5, 1, device)) {
            ByteBuffer samples = ByteBuffer.allocate(20);
            samples.asFloatBuffer()
                    .put(new float[] {-2, Float.NEGATIVE_INFINITY, 6, Float.NaN, Float.POSITIVE_INFINITY});
            image.copyFrom(samples);
            ImageFiles.write(Page.of(image), folder.resolve("in.tif"));
        }
        assertThat(measure("in.tif", "--bins=2").succeeds().columns("low", "high", "count"))
                .isEqualTo("-2,2,1 2,6,1");
    }

    @Test
    void objectsHaveTheInputsValuesAlsoWhereItHasMoved() throws IOException {
        draw("in.pgm", 255, "0000 7901 0008");
        String[] columns = {"label", "area", "mean", "min", "max", "centroid_x", "left", "top", "width", "height"};
        assertThat(measure("in.pgm", "--objects", "threshold:level=5", "label")
                        .succeeds()
                        .columns(columns))
                .isEqualTo("1,2,8,7,9,0.5,0,1,2,1 2,1,8,8,8,3,3,2,1,1");
        assertThat(measure("in.pgm", "--objects", "threshold:level=5", "flip:axis=y")
                        .columns("top", "min"))
                .isEqualTo("0,8 1,7");
        draw("labels.pgm", 255, "0000 5002 0002");
        assertThat(measure("in.pgm", "-i", path("labels.pgm"), "--objects").columns("label", "mean"))
                .isEqualTo("2,4.5 5,7");
        assertThat(measure("in.pgm", "--objects", "threshold:level=9", "label")
                        .succeeds()
                        .text()
                        .lines()
                        .toList())
                .hasSize(1);
        measure("in.pgm", "--objects", "convert:to=32f,scale=0.5").fails(1, "whole numbers");
    }

    @Test
    void outlinesAreDrawnOnTheInput() throws IOException {
        draw("in.pgm", 255, "11111 19991 19991 19991");
        measure("in.pgm", "--objects", "--outlines", path("look.png"), "threshold:level=5")
                .succeeds();
        assertThat(raster("look.png").getPixels(0, 2, 3, 1, (int[]) null))
                .isEqualTo(new int[] {1, 1, 1, 255, 255, 0, 9, 9, 9});
        measure("in.pgm", "--objects", "--outlines", path("in.pgm")).fails(1, "Nothing was changed");
    }

    @Test
    void aSpareInputIsCompared() throws IOException {
        draw("a.pgm", 100, "0000000 ".repeat(7).strip());
        draw("b.pgm", 100, "1111111 ".repeat(7).strip());
        assertThat(measure("a.pgm", "-i", path("b.pgm")).succeeds().columns("mse", "psnr"))
                .isEqualTo("1,40");
        assertThat(Double.parseDouble(measure("a.pgm", "-i", path("b.pgm")).columns("ssim")))
                .isWithin(1e-12)
                .of(0.5);
        assertThat(measure("a.pgm", "-i", path("b.pgm"), "convert:offset=1").columns("psnr", "ssim"))
                .isEqualTo("Infinity,1");
        assertThat(measure("a.pgm", "-i", path("b.pgm"), "difference").text()).doesNotContain("psnr");
        draw("c.pgm", 255, "1111111 ".repeat(7).strip());
        measure("a.pgm", "-i", path("c.pgm")).fails(1, "white at 100");
    }

    @Test
    void framesAreMeasuredAsPicturesOrPlanes() throws IOException {
        String video = "YUV4MPEG2 W2 H2 F25:1 C420\nFRAME\n" + bytes(16, 16, 16, 16, 128, 128) + "FRAME\n"
                + bytes(235, 235, 235, 235, 128, 128);
        write("in.y4m", video);
        assertThat(measure("in.y4m", "gray").columns("page", "mean")).isEqualTo("1,0 2,255");
        assertThat(measure("in.y4m", "-i", path("in.y4m"), "--planes=each", "--frame=2")
                        .succeeds()
                        .columns("plane", "count", "mean", "mse"))
                .isEqualTo("Y,4,235,0 U,1,128,0 V,1,128,0");
        write("cut.y4m", video.substring(0, video.length() - 1));
        Outcome failed =
                measure("cut.y4m", "-o", path("table.csv"), "--objects", "--outlines", path("look.tif"), "gray");
        failed.fails(1, "cut.y4m");
        assertThat(measure("cut.y4m").text()).isEmpty();
        assertThat(names("")).containsExactly("cut.y4m", "in.y4m");
    }

    @Test
    void aFolderNamesItsFilesAsTextAndAFailureLeavesNoTable() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        draw("in/=1+1,a.pgm", 255, "1");
        draw("in/b.pgm", 255, "2");
        measure("in", "-o", path("table.csv")).succeeds();
        assertThat(read("table.csv")).endsWith("\n\"'=1+1,a.pgm\",1,0,1,1,1,1,0,1\nb.pgm,1,0,1,2,2,2,0,2\n");
        write("in/c.y4m", "YUV4MPEG2 W1 H1 Cmono\nFRAME\nxFRAME\n");
        Outcome partial = measure("in", "-o", path("partial.csv"));
        assertThat(partial.status()).isEqualTo(1);
        assertThat(partial.text()).isEqualTo(read("table.csv"));
        assertThat(names("")).containsExactly("in", "table.csv");
    }

    @Test
    void aKernelOfOnesOwnSkipsTheWindowsThatLackSomething() throws IOException {
        write("Steps.java", STEPS);
        draw("in.pgm", 255, "912370 012341 012348");
        declareNoData("in.pgm", 9);
        assertThat(measure("in.pgm", path("Steps.java") + ":least=2")
                        .succeeds()
                        .columns("bin", "edges", "rise", "rise_x", "rise_y", "byParity"))
                .isEqualTo("0,2,4,3,0,22 1,2,4,3,0,18");
        write("Steps.java", STEPS.replace("int least", "@Width int least"));
        measure("in.pgm", path("Steps.java")).fails(1, "no-data", "@X");
    }

    @Test
    void wrongUsageIsNamed() throws IOException {
        draw("in.pgm", 255, "1");
        measure("in.pgm", "--objects", "--histogram").fails(2, "Give one");
        measure("in.pgm", "--percentiles=101").fails(2, "0 to 100");
        measure("in.pgm", "--outlines=a.png").fails(2, "--objects");
        measure("in.pgm", "-o", path("in.pgm")).fails(2, ".csv");
        measure("in.pgm", "subtract").fails(2, "2 images");
    }
}
