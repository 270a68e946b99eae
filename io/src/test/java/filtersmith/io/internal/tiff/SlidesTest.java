package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.RasterFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that hold smaller pictures beside their image. */
final class SlidesTest extends TiffCase {
    @TempDir
    Path folder;

    private static String ome(String... images) {
        return "<OME xmlns=\"http://www.openmicroscopy.org/Schemas/OME/2016-06\">" + String.join("", images) + "</OME>";
    }

    private static String image(String name, int width, int channels, int directory) {
        return """
                <Image Name="%s"><Pixels DimensionOrder="XYCZT" Type="uint8" SizeX="%d" SizeY="1" SizeC="%d" SizeZ="1" SizeT="1"
                 PhysicalSizeX="0.25" PhysicalSizeY="0.25"><TiffData IFD="%d" PlaneCount="%3$d"/></Pixels></Image>""".formatted(name, width, channels, directory);
    }

    private List<String> filter(String output, TiffSketch... pages) throws IOException {
        Path input = Files.write(folder.resolve("in.tif"), TiffSketch.file(LITTLE_ENDIAN, pages));
        return RasterFiles.filter(input, BOX, folder.resolve(output), CPU);
    }

    @ParameterizedTest
    @CsvSource({"out.zarr", "out.tif"})
    void theMainImageGoesThroughWithItsAxes(String output) throws IOException {
        String xml = ome(image("label image", 1, 1, 0), image("scan", 3, 2, 1), image("thumbnail", 1, 1, 3));
        List<String> notes = filter(output, gray(1).value(270, xml), gray(0, 9, 0), gray(0, 0, 9), gray(2));
        assertThat(notes).hasSize(1);
        assertThat(notes.get(0)).contains("the slide's label picture, overviews and thumbnails");
        List<Page> pages = ImageFiles.readAll(folder.resolve(output), CPU);
        assertThat(pages).hasSize(2);
        assertSamples(pages.get(0), 3, 3, 3);
        assertSamples(pages.get(1), 0, 3, 6);
        assertThat(pages.get(0).metadata().axes().orElseThrow().all().stream()
                        .map(axis -> axis.name() + " " + axis.length() + " "
                                + axis.step().orElse(0)))
                .containsExactly("X 3 0.25", "Y 1 0.25", "C 2 0.0");
    }

    @ParameterizedTest
    @CsvSource({
        "x, Label, label",
        "x, a.vsi - macro image, macro",
        "x, <QPI><ImageType>Overview</ImageType></QPI>, overview",
        "Aperio Image Library, 'Aperio Image Library\nlabel 1x1', label"
    })
    void aCaptionMarksASmallPicture(String first, String caption, String name) throws IOException {
        Page page = page(TiffSketch.file(LITTLE_ENDIAN, gray(1, 2).value(270, first), gray(9).value(270, caption)));
        assertSamples(page, 1, 2);
        assertThat(page.metadata().unread()).containsExactly("the slide's " + name + " picture");
    }

    @Test
    void aLargeOrAnUnmarkedPictureIsAPage() throws IOException {
        assertThat(pages(TiffSketch.file(
                        LITTLE_ENDIAN,
                        gray(1, 2),
                        gray(3, 4).value(270, "label"),
                        gray(5),
                        gray(6).value(270, "The label of a bottle"))))
                .hasSize(4);
    }

    @Test
    void unlikePagesAreRefusedForZarrBeforeTheFirstIsDecoded() {
        TiffSketch undecodable = gray(1, 2, 3).tag(259, 8);
        assertThat(assertThrows(
                        ImageFileException.class, () -> filter("out.zarr", undecodable, gray(1, 2, 3), gray(4))))
                .hasMessageThat()
                .contains("page 1 is 3x1 8u gray and page 3 is 1x1 8u gray");
        assertThat(folder.toFile().list()).asList().containsExactly("in.tif");
    }

    @Test
    void aLossIsNamedOnce() throws IOException {
        String xml = ome(image("left", 2, 1, 0), image("right", 2, 1, 1));
        List<String> notes = filter("out.zarr", gray(1, 2).value(270, xml).value(315, "Curie"), gray(3, 4));
        assertThat(notes).hasSize(1);
        assertThat(notes.get(0)).containsMatch("^This is not carried over to ZARR: [^.]*OME-XML");
    }
}
