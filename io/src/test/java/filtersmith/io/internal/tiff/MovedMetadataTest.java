package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.Transform;
import filtersmith.filters.TransposeFilter;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Placement;
import filtersmith.io.Resolution;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A placement and a scale follow the picture, or end and are named. */
final class MovedMetadataTest extends TiffCase {
    private static final ImageFilter KEYSTONE = PerspectiveWarpFilter.of(Transform.of(1, 0, 0, 0, 1, 0, 0.01, 0, 1));
    private static final ImageFilter DOUBLED = AffineWarpFilter.of(Transform.scaling(2, 4), new Size(4, 4));
    private static final List<ImageFilter> MOVES = List.of(
            CropFilter.of(2, 1, new Size(4, 3)),
            PadFilter.of(2, 1, 0, 0).then(FlipFilter.topBottom()),
            RotateFilter.of(90),
            RotateFilter.of(180).then(TransposeFilter.of()),
            RotateFilter.of(25),
            AffineWarpFilter.of(Transform.scaling(2, 0.5), new Size(16, 3)));

    @TempDir
    Path folder;

    /** Each pixel holds a mix of its centre's two places, which linear reads keep. */
    private static Page map(Placement placement) {
        Picture picture = Picture.blank(PixelType.F64, 8, 6, 1);
        IntStream.range(0, 48).forEach(i -> picture.setSample(i, mixedPlace(placement, i % 8, i / 8)));
        return Page.of(picture.toImage(Layout.C1, CPU)).with(Metadata.NONE.withPlacement(placement));
    }

    private static double mixedPlace(Placement placement, int column, int row) {
        double centre = placement.keys().get(7) == 2 ? 0 : 0.5;
        double x = column + centre;
        double y = row + centre;
        List<Double> m = placement.transformation();
        List<Double> tie = placement.tiePoints();
        List<Double> scale = placement.pixelScale();
        return m.isEmpty()
                ? tie.get(3)
                        + (x - tie.get(0)) * scale.get(0)
                        + Math.PI * (tie.get(4) - (y - tie.get(1)) * scale.get(1))
                : m.get(0) * x + m.get(1) * y + m.get(3) + Math.PI * (m.get(4) * x + m.get(5) * y + m.get(7));
    }

    private static Placement placement(int rasterType, List<Double> ties, List<Double> scale, List<Double> matrix) {
        return new Placement(ties, scale, matrix, List.of(1, 1, 0, 1, 1025, 0, 1, rasterType), List.of(), "");
    }

    private static List<Double> numbers(double... all) {
        return Arrays.stream(all).boxed().toList();
    }

    private static Placement grid(int rasterType) {
        return placement(rasterType, numbers(1, 2, 0, 5000, 7000, 0), numbers(30, 20, 0), List.of());
    }

    private String losses(Page page, String name) throws IOException {
        return String.join(" ", ImageFiles.write(page, folder.resolve(name)));
    }

    @Test
    void eachPixelStaysAtItsPlace() {
        for (int rasterType = 1; rasterType <= 2; rasterType++) {
            Placement turned = placement(
                    rasterType, List.of(), List.of(), numbers(3, 1, 0, 50, 2, -4, 0, 70, 0, 0, 0, 0, 0, 0, 0, 1));
            for (Placement placement : List.of(grid(rasterType), turned)) {
                for (ImageFilter move : MOVES) {
                    Page out = map(placement).map(move);
                    int column = out.image().width() / 2;
                    int row = out.image().height() / 2;
                    for (int[] at : new int[][] {{column, row}, {column - 1, row}, {column, row - 1}}) {
                        assertWithMessage("%s of %s", move, placement)
                                .that(samples(out)[at[1] * out.image().width() + at[0]])
                                .isWithin(1e-6)
                                .of(mixedPlace(out.metadata().placement().orElseThrow(), at[0], at[1]));
                    }
                }
            }
        }
    }

    @Test
    void aCropKeepsItsTieAndControlPointsMove() {
        Placement cut = map(grid(1)).map(MOVES.get(0)).metadata().placement().orElseThrow();
        assertThat(cut).isEqualTo(placement(1, numbers(0, 0, 0, 5030, 7020, 0), numbers(30, 20, 0), List.of()));
        Placement points = placement(1, numbers(0, 0, 0, 1, 2, 0, 8, 6, 0, 3, 4, 0), List.of(), List.of());
        Page page = map(grid(1)).with(Metadata.NONE.withPlacement(points));
        assertThat(page.map(RotateFilter.of(90))
                        .metadata()
                        .placement()
                        .orElseThrow()
                        .tiePoints())
                .isEqualTo(numbers(0, 8, 0, 1, 2, 0, 6, 0, 0, 3, 4, 0));
    }

    @Test
    void whatCannotFollowIsNamed() throws IOException {
        Page in = map(grid(1));
        Page printed = in.with(in.metadata().withResolution(new Resolution(300, 300, Resolution.Unit.INCH)));
        for (Page out :
                List.of(printed.map(KEYSTONE), printed.with(TransposeFilter.of().run(in.image())))) {
            assertThat(out.metadata().placement()).isEmpty();
            assertThat(out.metadata().resolution()).isEmpty();
            assertThat(losses(out, "out.tif")).containsMatch("geographic placement.*resolution");
        }
    }

    @Test
    void theResolutionKeepsThePrintedSize() {
        Page in = map(grid(1));
        BiFunction<Integer, ImageFilter, Optional<Resolution>> after =
                (down, move) -> in.with(Metadata.NONE.withResolution(new Resolution(300, down, Resolution.Unit.INCH)))
                        .map(move)
                        .metadata()
                        .resolution();
        assertThat(after.apply(100, DOUBLED)).hasValue(new Resolution(600, 400, Resolution.Unit.INCH));
        assertThat(after.apply(100, RotateFilter.of(90))).hasValue(new Resolution(100, 300, Resolution.Unit.INCH));
        assertThat(after.apply(300, RotateFilter.of(7))).hasValue(new Resolution(300, 300, Resolution.Unit.INCH));
        assertThat(after.apply(100, RotateFilter.of(7))).isEmpty();
    }

    @Test
    void outsideAMapLiesNoData() throws IOException {
        Page turned = map(grid(1)).map(RotateFilter.of(25));
        assertThat(turned.metadata().noData().orElseThrow()).isNaN();
        assertThat(samples(turned)[0]).isNaN();
        Metadata placed = Metadata.NONE.withPlacement(grid(1));
        ImageFilter pad = PadFilter.of(1, 0, 0, 0);
        Page dark = page(gray(0, 9).file()).with(placed).map(pad);
        assertSamples(dark, 255, 0, 9);
        assertThat(dark.metadata().noData().orElseThrow()).isEqualTo(255);
        assertSamples(page(gray(0, 255).file()).with(placed).map(pad), 0, 0, 0, 255, 255, 255);
        assertSamples(page(gray(0, 9).file()).with(placed.withNoData(7.0)).map(pad), 7, 0, 9);
        assertSamples(
                page(gray(0, 9).file()).with(placed.withNoData(7.0)).map(pad.withBorder(Border.constant(0))), 0, 0, 9);
        assertThat(map(grid(1)).map(RotateFilter.of(90)).metadata().noData()).isEmpty();
    }

    @Test
    void sideFilesFollowAlsoInPlace() throws IOException {
        Path file = folder.resolve("map.png");
        ImageFiles.write(page(gray(1, 2, 3).file()), file);
        Files.writeString(folder.resolve("map.wld"), "30\n0\n0\n-30\n115\n985\n");
        Files.writeString(
                folder.resolve("map.png.aux.xml"),
                "<PAMDataset><GeoTransform>100, 30, 0, 1000, 0, -30</GeoTransform></PAMDataset>");
        assertThat(losses(ImageFiles.read(file, CPU).map(FlipFilter.leftRight()), "map.png"))
                .isEmpty();
        assertThat(Files.readAllLines(folder.resolve("map.wld")).stream()
                        .map(Double::valueOf)
                        .toList())
                .isEqualTo(numbers(-30, 0, 0, -30, 175, 985));
        assertThat(Files.readString(folder.resolve("map.png.aux.xml")))
                .contains("190.0, -30.0, 0.0, 1000.0, 0.0, -30.0");
        Page warped = ImageFiles.read(file, CPU).map(KEYSTONE);
        assertThat(losses(warped, "other.png")).contains("world file");
        assertThat(Files.exists(folder.resolve("other.pgw"))).isFalse();
        assertThat(assertThrows(IOException.class, () -> losses(warped, "map.png")))
                .hasMessageThat()
                .contains("places the old picture");
    }

    @Test
    void stacksKeepTheirLengths() throws IOException {
        Page ome = pages(TiffStacksTest.stack(
                        ByteOrder.LITTLE_ENDIAN, 6, first -> first.value(Tags.DESCRIPTION, TiffStacksTest.OME)))
                .get(0);
        losses(ome.map(DOUBLED.then(TransposeFilter.of())), "a.tif");
        String described = tag(Files.readAllBytes(folder.resolve("a.tif")), Tags.DESCRIPTION);
        assertThat(described).contains("PhysicalSizeX=\"0.125\"");
        assertThat(described).contains("PhysicalSizeY=\"0.25\"");
        assertThat(losses(ome.map(KEYSTONE), "a.tif")).contains("the size of a pixel");
        assertThat(tag(Files.readAllBytes(folder.resolve("a.tif")), Tags.DESCRIPTION))
                .doesNotContain("PhysicalSizeX");

        Page imageJ = page(gray(1, 2)
                .value(Tags.DESCRIPTION, "ImageJ=1.54p\nunit=mm\nxorigin=1\n")
                .file());
        losses(imageJ.map(DOUBLED), "b.tif");
        assertThat(tag(Files.readAllBytes(folder.resolve("b.tif")), Tags.DESCRIPTION))
                .contains("xorigin=2.0");
        assertThat(losses(imageJ.map(FlipFilter.leftRight()), "b.tif")).contains("origin");
    }

    @Test
    void markedFacesMoveOrEnd() throws IOException {
        String xmp = """
                <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
                <rdf:Description xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/"
                 xmlns:a="http://ns.adobe.com/xmp/sType/Area#"><r:Regions rdf:parseType="Resource"><r:RegionList><rdf:Bag>
                <rdf:li rdf:parseType="Resource"><r:Name>Ann</r:Name><r:Area a:x="0.125" a:y="0.5" a:w="0.1" a:h="0.1"/></rdf:li>
                <rdf:li rdf:parseType="Resource"><r:Name>Bob</r:Name><r:Area a:x="0.875" a:y="0.5" a:w="0.1" a:h="0.1"/></rdf:li>
                </rdf:Bag></r:RegionList></r:Regions></rdf:Description></rdf:RDF></x:xmpmeta>""";
        Page right =
                page(gray(1, 2, 3, 4).file()).with(Metadata.NONE.withXmp(xmp)).map(CropFilter.of(2, 0, new Size(2, 1)));
        assertThat(right.metadata().xmp().orElseThrow()).doesNotContain("Ann");
        assertThat(right.metadata().xmp().orElseThrow()).containsMatch("(?s)Bob.*w=\"0.2\".*x=\"0.75\"");
        assertThat(losses(right, "face.png")).contains("regions");
    }
}
