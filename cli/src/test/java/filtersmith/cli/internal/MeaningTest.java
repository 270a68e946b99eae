package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image64fC1;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the steps make of alpha, bands, no-data and a white level. */
final class MeaningTest extends CommandTest {
    private void writeRow(String name, String type, int depth, int... samples) throws IOException {
        write(
                name,
                "P7\nWIDTH " + samples.length / depth + "\nHEIGHT 1\nDEPTH " + depth + "\nMAXVAL 255\nTUPLTYPE " + type
                        + "\nENDHDR\n" + bytes(samples));
    }

    private void assertResult(String input, String arguments, double... expected) throws IOException {
        apply(input, "out.png", arguments.split(" ")).succeeds();
        assertNear(samples("out.png"), 0, expected);
    }

    @Test
    void transparentColoursStayOutOfAMean() throws IOException {
        writeRow("in.pam", "RGB_ALPHA", 4, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0);
        assertResult("in.pam", "box:size=3x1", 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 255, 0, 0, 0);
        assertResult(
                "in.pam",
                "box:size=3x1 --alpha filter",
                255,
                255,
                255,
                255,
                255,
                255,
                255,
                170,
                255,
                255,
                255,
                85,
                255,
                0,
                0,
                0);
        assertResult("in.pam", "box:size=3x1 --alpha drop", 255, 255, 255, 255, 170, 170, 255, 85, 85, 255, 0, 0);
        assertResult("in.pam", "gray box:size=3x1", 255, 255, 255, 255, 255, 0, 76, 0);
        assertResult("in.pam", "gray box:size=3x1 --alpha filter", 255, 255, 255, 170, 255, 85, 76, 0);
    }

    @Test
    void grayIsWeightedByItsAlphaToo() throws IOException {
        writeRow("in.pam", "GRAYSCALE_ALPHA", 2, 200, 255, 100, 85, 0, 0);
        assertResult("in.pam", "box:size=3x1", 186, 255, 175, 85, 100, 0);
        assertResult("in.pam", "box:size=3x1 --alpha filter", 186, 198, 175, 113, 100, 28);
        assertResult("in.pam", "convert:to=16u", 200, 65535, 100, 85 * 257, 0, 0);
    }

    @Test
    void twelveBitsKeepTheirWhite() throws IOException {
        write("in.pgm", "P2 2 1 4095 100 4095");
        apply("in.pgm", "out.pgm", "threshold:level=2000").succeeds();
        assertThat(read("out.pgm")).isEqualTo("P5\n2 1\n4095\n" + bytes(0, 0, 15, 255));
        apply("in.pgm", "out.pgm", "convert:to=16u,scale=16.00366").succeeds();
        assertThat(read("out.pgm")).isEqualTo("P5\n2 1\n65535\n" + bytes(6, 64, 255, 255));

        apply("in.pgm", "out.bmp").fails(1, "convert:to=8u,scale=0.06227106");
        write("Sharpen.java", SHARPEN.replace(", PixelType.U16", ""));
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=0").fails(1, "convert:to=8u,scale=0.06227106");
        assertResult("in.pgm", "convert:to=8u,scale=0.06227106", 6, 255);
    }

    /** Writes a row of floats for each band. */
    private void writeBands(String name, Metadata metadata, float[]... bands) throws IOException {
        try (Device device = Device.cpu()) {
            List<Image> images = Stream.of(bands)
                    .<Image>map(band -> Image32fC1.from(band, band.length, 1, device))
                    .toList();
            ImageFiles.write(Page.of(images, null, metadata), folder.resolve(name));
        }
    }

    private Metadata metadata(String name) throws IOException {
        try (Device device = Device.cpu()) {
            return ImageFiles.read(folder.resolve(name), device).metadata();
        }
    }

    private void assertTiff(String arguments, double... expected) throws IOException {
        apply("in.tif", "out.tif", arguments.split(" ")).succeeds();
        try (Device device = Device.cpu()) {
            Image image = ImageFiles.read(folder.resolve("out.tif"), device).image();
            assertThat(((Image64fC1) ConvertTo64fFilter.of(1, 0).run(image)).toArray())
                    .isEqualTo(expected);
        }
    }

    @Test
    void noDataIsNotAveragedIntoTerrain() throws IOException {
        writeBands("in.tif", Metadata.NONE.withNoData(-9999.0), new float[] {100, 100, -9999, 100, 100});
        assertTiff("box:size=3", 100, 100, -9999, 100, 100);
        assertTiff("row:weights=1/2/1,divisor=4", 100, 100, -9999, 100, 100);
        assertTiff("sobel", 0, -9999, -9999, -9999, 0);
        assertThat(metadata("out.tif").noData()).hasValue(-9999);
        assertTiff("convert:to=8u", 100, 100, 0, 100, 100);
        assertThat(metadata("out.tif").noData()).hasValue(0);
    }

    @Test
    void adviceLooksPastNoData() throws IOException {
        writeBands("in.tif", Metadata.NONE.withNoData(-9999.0), new float[] {100, -9999, 151});
        apply("in.tif", "out.bmp").fails(1, "convert:to=8u,scale=5,offset=-500");
    }

    @Test
    void anyBandCanBePicked() throws IOException {
        writeBands("in.tif", Metadata.NONE, new float[][] {{1}, {2}, {3}, {4}, {5}});
        assertTiff("channel:index=4 convert:scale=2", 10);
        apply("in.tif", "out.tif", "channel:index=5").fails(1, "from 0 to 4");
    }

    @Test
    void stripRemovesThePhotographerAndMayReplaceTheInput() throws IOException {
        writeBands(
                "in.tif", Metadata.NONE.withNoData(0.0).withXmp("<x:xmpmeta xmlns:x='adobe:ns:meta/'/>"), new float[] {1
                });
        apply("in.tif", "in.tif").succeeds();
        assertThat(metadata("in.tif").xmp()).isPresent();
        apply("in.tif", "in.tif", "--strip").succeeds();
        assertThat(metadata("in.tif").xmp()).isEmpty();
        assertThat(metadata("in.tif").noData()).hasValue(0);
    }
}
