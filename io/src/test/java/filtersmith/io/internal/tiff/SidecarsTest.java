package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.PixelType;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Placement;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SidecarsTest extends TiffCase {
    private static final String WORLD = "30.0\n0.0\n0.0\n-30.0\n500015.0\n3999985.0\n";
    private static final String AUXILIARY = """
            <PAMDataset>
            <SRS>Zürich</SRS>
            <Metadata><MDI key="EXIF_Artist">Ann</MDI></Metadata>
            <PAMRasterBand band="1">
            <NoDataValue>7.00000000000000E+00</NoDataValue>
            <Scale>0.5</Scale>
            <Histograms><HistItem/></Histograms>
            <Metadata><MDI key="STATISTICS_MEAN">90</MDI></Metadata>
            <GDALRasterAttributeTable><FieldDefn index="0"><Name>Count</Name><Usage>1</Usage></FieldDefn>\
            <FieldDefn index="1"><Name>Class</Name></FieldDefn><Row><F>2</F><F>wood</F></Row></GDALRasterAttributeTable>
            </PAMRasterBand>
            </PAMDataset>""";

    private static Page map(Path folder, TiffSketch sketch, String world) throws IOException {
        Files.writeString(folder.resolve("map.TFW"), world);
        Files.writeString(folder.resolve("map.prj"), "UTM");
        return ImageFiles.read(Files.write(folder.resolve("map.tif"), sketch.file()), CPU);
    }

    @Test
    void thePlaceFollowsAMapThroughFormats(@TempDir Path folder) throws IOException {
        Page in =
                map(folder, gray(1, 2), "\uFEFF" + WORLD.replace("\n", " \r\n").replace('.', ','));
        assertThat(ImageFiles.write(in.map(BOX), folder.resolve("a.png"))).isEmpty();
        assertThat(Files.readString(folder.resolve("a.pgw"))).isEqualTo(WORLD);
        assertThat(ImageFiles.write(ImageFiles.read(folder.resolve("a.png"), CPU), folder.resolve("b.tif")))
                .isEmpty();
        assertThat(Files.readString(folder.resolve("b.prj"))).isEqualTo("UTM");
        Placement placement = ImageFiles.read(folder.resolve("b.tif"), CPU)
                .metadata()
                .placement()
                .orElseThrow();
        assertThat(placement.tiePoints()).isEqualTo(List.of(0.0, 0.0, 0.0, 500_000.0, 4e6, 0.0));
        assertThat(placement.pixelScale()).isEqualTo(List.of(30.0, 30.0, 0.0));
    }

    @Test
    void aRotatedMapGetsAMatrix(@TempDir Path folder) throws IOException {
        Page out = page(written(map(folder, gray(1), "2 4 6 -8 100 200")));
        assertThat(out.metadata().placement().orElseThrow().transformation().subList(0, 8))
                .isEqualTo(List.of(2.0, 6.0, 0.0, 96.0, 4.0, -8.0, 0.0, 202.0));
    }

    @Test
    void aPlaceThatCannotBeCarriedIsNamed(@TempDir Path folder) throws IOException {
        Page in = map(folder, gray(1, 2), WORLD);
        written(List.of(in), FileFormat.PNG);
        assertThat(lost()).containsMatch("world file.*prj");
        assertThat(ImageFiles.write(in.with(page(gray(1).file()).image()), folder.resolve("a.png"))
                        .toString())
                .contains("world file");
        assertThat(Files.exists(folder.resolve("a.pgw"))).isFalse();
    }

    @Test
    void thePlaceAndTheMaskTurnUprightWithThePicture(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("map.tif.msk"), gray(0, 255).file());
        Page in = map(folder, gray(1, 2).tag(274, 8), WORLD);
        assertSamples(in, 2, 255, 1, 0);
        assertThat(ImageFiles.write(in, folder.resolve("a.png"))).isEmpty();
        assertThat(numbers(folder.resolve("a.pgw")))
                .containsExactly(0.0, -30.0, -30.0, 0.0, 500_045.0, 3_999_985.0)
                .inOrder();
    }

    private static List<Double> numbers(Path file) throws IOException {
        return Files.readAllLines(file).stream().map(Double::valueOf).toList();
    }

    private static Page placed(int system, List<Double> ties, List<Double> scale) throws IOException {
        Page plain = page(gray(90, 7, 90).file());
        List<Integer> keys = List.of(1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, system);
        return plain.with(plain.metadata()
                .withNoData(7.0)
                .withPlacement(new Placement(ties, scale, List.of(), keys, List.of(), "")));
    }

    @Test
    void whatOnlyTiffHoldsOfAMapLiesBesideOtherFormats(@TempDir Path folder) throws IOException {
        List<Double> tie = List.of(0.0, 0.0, 0.0, 500_015.0, 3_999_985.0, 0.0);
        List<Double> scale = List.of(30.0, 30.0, 0.0);
        Path out = folder.resolve("a.png");
        assertThat(ImageFiles.write(placed(32_618, tie, scale), out)).isEmpty();
        assertThat(Files.readString(folder.resolve("a.pgw"))).isEqualTo(WORLD);
        assertThat(beside(out))
                .contains("<SRS>EPSG:32618</SRS><GeoTransform>500000.0, 30.0, 0.0, 4000000.0, 0.0, -30.0<");
        assertThat(ImageFiles.read(out, CPU).metadata().noData()).hasValue(7);

        assertThat(ImageFiles.write(placed(32_767, tie, scale), out).toString()).contains("no EPSG code");
        assertThat(beside(out)).doesNotContain("SRS");

        Path points = folder.resolve("b.ppm");
        assertThat(ImageFiles.write(placed(32_618, tie, List.of()), points)).isEmpty();
        assertThat(beside(points)).containsMatch("Projection=.EPSG:32618.*Line=.0.5. Pixel=.0.5. X=.500015.0");
        assertThat(ImageFiles.read(points, CPU).metadata().noData()).hasValue(7);
    }

    @Test
    void aSystemWithNoCodeIsSpeltOut() {
        List<Integer> keys = List.of(
                1, 1, 0, 7, 1024, 0, 1, 1, 2048, 0, 1, 4326, 3072, 0, 1, 32_767, 3075, 0, 1, 10, 3076, 0, 1, 9001, 3088,
                34_736, 1, 1, 3089, 34_736, 1, 0);
        assertThat(new GeoKeys(new Placement(List.of(), List.of(), List.of(), keys, List.of(52.0, 10.0), "")).system())
                .hasValue("+proj=laea +lon_0=10.0 +lat_0=52.0 +datum=WGS84");
    }

    /** The trailer is what gdal_translate -mask appends to a row of three, whose middle is missing. */
    @Test
    void aMaskBehindAJpegKeepsItsPixelsOutOfAMeanAndIsWrittenAgain() throws IOException {
        byte[] plain = written(List.of(page(gray(90, 0, 90).file())), FileFormat.JPEG);
        byte[] file = ByteBuffer.allocate(plain.length + 13)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(plain)
                .put(HexFormat.of().parseHex("789c63050000060006"))
                .putInt(plain.length)
                .array();
        assertThat(written(List.of(page(file)), FileFormat.JPEG)).isEqualTo(file);
        assertThat(losses).isEmpty();
        double[] read = samples(page(file));
        double[] soft = samples(page(written(page(file).map(BOX))));
        assertThat(new double[] {soft[0], soft[1], soft[3], soft[4]})
                .isEqualTo(new double[] {read[0], 255, 0, read[4]});
        file[plain.length + 3] ^= 1;
        assertThat(page(file).metadata().unread()).containsExactly("data behind the picture");
    }

    @Test
    void noDataBecomesAMaskInJpegAndThatIsNeverLongerThanThePicture() throws IOException {
        Picture noise = Picture.blank(PixelType.U8, 301, 200, 1);
        Random random = new Random(7);
        IntStream.range(0, noise.sampleCount()).forEach(i -> noise.setSample(i, random.nextInt(2)));
        byte[] file = written(List.of(new HostPage(noise, Metadata.NONE.withNoData(0.0)).toPage(CPU)), FileFormat.JPEG);
        assertThat(losses).isEmpty();
        assertThat(PageMask.ofAlpha(HostPage.of(page(file)).picture())).hasValue(noise);
        assertThat(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 4))
                .isAtLeast(file.length / 2);
    }

    @Test
    void aDamagedWorldFileIsCarriedOrNamed(@TempDir Path folder) throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 50; round++) {
            char[] text = WORLD.toCharArray();
            text[random.nextInt(text.length)] = (char) random.nextInt(256);
            Page out = page(written(map(folder, gray(1), new String(text))));
            assertThat(lost().contains("six numbers"))
                    .isEqualTo(out.metadata().placement().isEmpty());
        }
    }

    private static Path described(Path folder, String auxiliary) throws IOException {
        Files.writeString(folder.resolve("a.tif.aux.xml"), auxiliary);
        return Files.write(folder.resolve("a.tif"), gray(90, 7, 90).file());
    }

    private static String beside(Path image) throws IOException {
        return Files.readString(Path.of(image + ".aux.xml"));
    }

    @Test
    void whatTheAuxiliaryFileSaysIsMindedAndCarried(@TempDir Path folder) throws IOException {
        Path in = described(folder, AUXILIARY);
        for (Path out : List.of(folder.resolve("b.png"), folder.resolve("b.tif"), in)) {
            assertThat(ImageFiles.write(ImageFiles.read(in, CPU).map(BOX), out)).isEmpty();
            Page page = ImageFiles.read(out, CPU);
            assertSamples(page, 90, 7, 90);
            assertThat(page.metadata().noData()).hasValue(7);
            assertThat(beside(out))
                    .containsMatch("(?s)Zürich.*EXIF_Artist.*<Scale>0.5.*index=\"0\"><Name>Class.*<Row><F>wood");
            assertThat(beside(out)).doesNotContainMatch("STATISTICS|Hist|Count");
        }
    }

    @Test
    void whatTheStepsOutdateLeavesTheAuxiliaryFile(@TempDir Path folder) throws IOException {
        Page page = ImageFiles.read(described(folder, AUXILIARY), CPU).map(ConvertTo8uFilter.of(2, 0));
        Path out = folder.resolve("b.tif");
        assertThat(ImageFiles.write(page.with(page.metadata().stripped()), out).toString())
                .containsMatch("scale.*classes");
        assertThat(beside(out)).contains("Zürich");
        assertThat(beside(out)).doesNotContainMatch("Scale|wood|Artist");
        written(page);
        assertThat(lost()).contains("the .aux.xml file beside it");
    }

    @Test
    void statisticsAloneAreDroppedWithoutAWord(@TempDir Path folder) throws IOException {
        Path in = described(
                folder, AUXILIARY.replaceAll("<(SRS|NoDataValue|Scale|GDALRasterAttributeTable)>.*|.*Artist.*", ""));
        assertThat(ImageFiles.write(ImageFiles.read(in, CPU), folder.resolve("b.tif")))
                .isEmpty();
        assertThat(Files.exists(folder.resolve("b.tif.aux.xml"))).isFalse();
        assertThat(ImageFiles.write(ImageFiles.read(in, CPU).map(BOX), in)).isEmpty();
        assertThat(beside(in)).isEqualTo("<PAMDataset/>");
    }

    @Test
    void noDataThatDiffersByBandIsRefused(@TempDir Path folder) throws IOException {
        Path in = described(folder, AUXILIARY);
        Files.write(
                in,
                new TiffSketch(1, 1, 3, 8, 2).block(TiffSketch.bytes(1, 2, 3)).file());
        assertThat(assertThrows(ImageFileException.class, () -> ImageFiles.read(in, CPU)))
                .hasMessageThat()
                .contains("gdalwarp");
    }

    @Test
    void aDamagedAuxiliaryFileIsCarriedOrNamed(@TempDir Path folder) throws IOException {
        Random random = new Random(6);
        for (int round = 0; round < 40; round++) {
            char[] text = AUXILIARY.toCharArray();
            text[random.nextInt(text.length)] = (char) random.nextInt(256);
            Path out = folder.resolve(round + ".png");
            List<String> lost = ImageFiles.write(ImageFiles.read(described(folder, new String(text)), CPU), out);
            assertThat(Files.exists(Path.of(out + ".aux.xml")))
                    .isEqualTo(!lost.toString().contains("damaged"));
        }
    }

    @Test
    void aMaskFileKeepsItsPixelsOutOfAMean(@TempDir Path folder) throws IOException {
        Path in = Files.write(folder.resolve("a.tif"), gray(90, 0, 90).file());
        Files.write(folder.resolve("a.tif.msk"), gray(255, 0, 255).file());
        byte[] out = written(ImageFiles.read(in, CPU).map(BOX));
        assertThat(losses).isEmpty();
        assertSamples(page(out), 90, 255, 90, 0, 90, 255);
        assertThat(tag(out, 277)).isEqualTo("1");
        Files.write(folder.resolve("a.tif.msk"), gray(255).file());
        written(ImageFiles.read(in, CPU));
        assertThat(lost()).contains(".msk file beside it, which does not fit");
    }

    @Test
    void aFileInTheWayIsRefusedAndNothingChanges(@TempDir Path folder) throws IOException {
        Page in = map(folder, gray(1), WORLD);
        Path out = Files.writeString(folder.resolve("out.tif"), "old");
        for (String name : List.of("out.tif.ovr", "out.tif.aux.xml", "out.tif.msk", "out.prj")) {
            Path stale = Files.writeString(folder.resolve(name), AUXILIARY);
            assertThat(assertThrows(ImageFileException.class, () -> ImageFiles.write(in, out)))
                    .hasMessageThat()
                    .contains(name);
            assertThat(Files.readString(out)).isEqualTo("old");
            assertThat(Files.readString(stale)).isEqualTo(AUXILIARY);
            Files.delete(stale);
        }
    }
}
