package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.internal.tiff.TiffSketch.bytes;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TiffStacksTest extends TiffCase {
    static final String OME = """
            <?xml version="1.0" encoding="UTF-8"?>
            <OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" UUID="urn:uuid:1">
            <Experimenter ID="Experimenter:0" LastName="Curie"/><Image ID="Image:0"><Pixels ID="Pixels:0"
             DimensionOrder="XYCZT" Type="uint8" SignificantBits="7" SizeX="2" SizeY="1" SizeZ="3" SizeC="2" SizeT="1"
             PhysicalSizeX="0.5" PhysicalSizeY="0.5" PhysicalSizeZ="2" PhysicalSizeZUnit="nm">
            <Channel ID="Channel:0" Name="DAPI" SamplesPerPixel="1"/><Channel ID="Channel:1" Name="G&lt;FP"/>
            <TiffData/><Plane TheZ="0" TheC="0" TheT="0" PositionZ="10"/><Plane TheZ="1" TheC="1" TheT="0" PositionZ="12"/>
            </Pixels></Image></OME>""";

    private static final String HYPERSTACK = """
            ImageJ=1.54p
            images=6
            channels=2
            slices=3
            hyperstack=true
            mode=composite
            unit=\\u00B5m
            cf=0
            c0=1.0
            c1=2.0
            spacing=1.5
            min=3.0
            max=90.0
            """;

    @TempDir
    Path folder;

    /** Page n holds n and n + 40. */
    static byte[] stack(ByteOrder order, int count, UnaryOperator<TiffSketch> first) {
        TiffSketch[] pages =
                IntStream.range(0, count).mapToObj(n -> gray(n, n + 40)).toArray(TiffSketch[]::new);
        pages[0] = first.apply(pages[0]);
        return TiffSketch.file(order, pages);
    }

    /** Big-endian, as ImageJ saves it, with a label for each page, and a range and a table for each channel. */
    static byte[] hyperstack() {
        byte[] extras = new byte[28 + 6 * 2 + 32 + 2 * 768];
        ByteBuffer all = ByteBuffer.wrap(extras)
                .put("IJIJlabl\0\0\0\6rang\0\0\0\1luts\0\0\0\2".getBytes(StandardCharsets.US_ASCII));
        "abcdef".chars().forEach(label -> all.putChar((char) label));
        all.putDouble(3).putDouble(90).putDouble(5).putDouble(70);
        IntStream.range(0, 2 * 768).forEach(i -> all.put((byte) (i / 256 == 0 || i / 256 == 4 ? i : 0)));
        return stack(
                BIG_ENDIAN,
                6,
                first -> first.value(270, HYPERSTACK)
                        .value(282, new TiffSketch.Fraction(2, 1))
                        .value(283, new TiffSketch.Fraction(2, 1))
                        .tag(296, 1)
                        .tag(50838, 28, 2, 2, 2, 2, 2, 2, 32, 768, 768)
                        .value(50839, extras));
    }

    private static TiffSketch oneDirectory(String description) {
        return new TiffSketch(2, 1, 1, 8, 1).value(270, description).block(bytes(0, 1, 10, 11, 20, 21, 30, 31, 40, 41));
    }

    private static List<Double> firstSamples(List<Page> pages) {
        return pages.stream().map(page -> samples(page)[0]).toList();
    }

    private static Axis axis(char name, int length, double step, String unit) {
        return new Axis(name, length, step == 0 ? OptionalDouble.empty() : OptionalDouble.of(step), unit);
    }

    @Test
    void oneDirectoryMayHoldEverySlice() throws IOException {
        for (TiffSketch sketch : List.of(
                oneDirectory("ImageJ=1.54p\nimages=5\nslices=5\n"),
                oneDirectory("{\"shape\": [5, 1, 2], \"truncated\": true}"),
                oneDirectory("MetaMorph").tag(33629, 0, 0, 0, 0, 0),
                oneDirectory("A volume").tag(32997, 5).tag(32998, 5).tag(322, 2).tag(323, 1))) {
            List<Page> pages = pages(written(pages(sketch.file())));
            assertThat(firstSamples(pages))
                    .containsExactly(0.0, 10.0, 20.0, 30.0, 40.0)
                    .inOrder();
        }
    }

    @Test
    void aStackGoesOnBeyondFourGibibytes() throws IOException {
        byte[] head = new TiffSketch(1024, 1024, 1, 8, 1)
                .value(270, "ImageJ=1.54p\nimages=4200\n")
                .block(bytes(1))
                .file();
        Path file = folder.resolve("long.tif");
        try (FileChannel out = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)) {
            out.write(ByteBuffer.wrap(head));
            out.write(ByteBuffer.wrap(bytes(77)), head.length - 1 + (4200L << 20) - 1);
        }
        try (PageReader reader = PageReader.open(file)) {
            assertThat(reader.count()).isEqualTo(4200);
            assertThat(samples(reader.read(4199, CPU))[(1 << 20) - 1]).isEqualTo(77);
        }
    }

    @Test
    void aCutStackIsRefusedAndASplitOneIsRead() throws IOException {
        assertThat(refusal(oneDirectory("ImageJ=1.54p\nimages=6\n").file())).contains("truncated");
        assertThat(pages(gray(1, 2).value(270, HYPERSTACK).file())).hasSize(1);
        assertThat(firstSamples(pages(stack(LITTLE_ENDIAN, 2, first -> first.value(270, HYPERSTACK)))))
                .containsExactly(0.0, 1.0);
    }

    @Test
    void overviewsAndThumbnailsAreNoSlices() throws IOException {
        List<Page> pages = pages(TiffSketch.file(
                LITTLE_ENDIAN,
                gray(9).tag(254, 1),
                gray(1, 2),
                gray(9).tag(254, 1),
                gray(9).tag(254, 5),
                gray(3, 4).tag(254, 2)));
        assertThat(firstSamples(pages)).containsExactly(1.0, 3.0).inOrder();
        written(pages);
        assertThat(lost()).contains("overviews");
        assertThat(pages(TiffSketch.file(LITTLE_ENDIAN, gray(1, 2).value(270, "Aperio Image Library"), gray(9))))
                .hasSize(1);
    }

    @Test
    void aHyperstackKeepsItsAxesScaleAndLabels() throws IOException {
        byte[] out = written(filtered(pages(hyperstack()), BOX));
        assertThat(losses).isEmpty();
        assertThat(tag(out, 270).lines().toList())
                .containsExactlyElementsIn(HYPERSTACK.lines().toList());
        assertThat(tag(out, 282)).isEqualTo("2/1");
        assertThat(tag(out, 50838)).isEqualTo("28 2 2 2 2 2 2 32 768 768");
        assertThat(tag(out, 50839)).startsWith("74 73 74 73 108 98 97 108 6 0 0 0");
        assertThat(tag(out, 50839)).contains(" 97 0 98 0 99 0 ");
        assertThat(pages(out).get(0).metadata().axes().orElseThrow().all())
                .containsExactly(
                        axis('X', 2, 0.5, "\u00b5m"),
                        axis('Y', 1, 0.5, "\u00b5m"),
                        axis('C', 2, 0, ""),
                        axis('Z', 3, 1.5, "\u00b5m"))
                .inOrder();
        // ImageJ shows labels only if the pages follow each other uncompressed.
        assertThat(tag(out, 259)).isEqualTo("1");
        assertThat(tags(out, 5).getTIFFField(273).getAsLong(0)).isEqualTo(Long.parseLong(tag(out, 273)) + 10);
    }

    @Test
    void onePageOfAHyperstackKeepsWhatIsItsOwn() throws IOException {
        byte[] out = written(pages(hyperstack()).get(3));
        assertThat(tag(out, 270).lines().toList())
                .containsExactly("ImageJ=1.54p", "unit=\\u00B5m", "cf=0", "c0=1.0", "c1=2.0", "min=5.0", "max=70.0");
        assertThat(tag(out, 282)).isEqualTo("2/1");
        assertThat(tag(out, 50839)).endsWith(" 1 0 0 0 100 0");
        assertThat(jdkReader(out).read(0).getRGB(1, 0)).isEqualTo(0xFF000000 | 43 << 8);
    }

    @Test
    void somePagesOfAHyperstackAreAPlainStack() throws IOException {
        byte[] out = written(pages(hyperstack()).subList(1, 4));
        assertThat(tag(out, 270)).contains("images=3\n");
        assertThat(tag(out, 270)).doesNotContainMatch("channels|hyperstack|spacing");
        assertThat(lost()).contains("axes");
    }

    @Test
    void aRangeAndACalibrationGoWithTheValuesThatTheyDescribe() throws IOException {
        assertThat(tag(written(filtered(pages(hyperstack()), ConvertTo16uFilter.of(1, 0))), 270))
                .contains("c1=2.0\nmin=3.0");
        byte[] scaled = written(filtered(pages(hyperstack()), ConvertTo16uFilter.of(257, 0)));
        assertThat(tag(scaled, 270)).doesNotContainMatch("min=|max=|cf=");
        assertThat(tag(scaled, 270)).contains("channels=2");
        assertThat(tag(scaled, 50838)).isEqualTo("20 2 2 2 2 2 2 768 768");
        assertThat(lost()).contains("calibration");
    }

    @Test
    void axesThatAProgramGivesAreWrittenAndTheirUnitsStayText() throws IOException {
        String unit = "m\nimages=9\\";
        Axes axes = new Axes(List.of(
                axis('X', 2, 0.3, unit), axis('Y', 1, 0.3, unit), axis('T', 2, 4, "min"), axis('Z', 3, 2, "nm")));
        Page page = page(gray(1, 2).file()).with(Metadata.NONE.withAxes(axes));
        byte[] out = written(Collections.nCopies(6, page));
        assertThat(tag(out, 270)).doesNotContain("images=9");
        assertThat(pages(out).get(0).metadata().axes()).hasValue(axes);
    }

    @Test
    void omeKeepsItsAxesAndFollowsTheType() throws IOException {
        List<Page> in = pages(stack(LITTLE_ENDIAN, 6, first -> first.value(270, OME)));
        assertThat(in.get(4).metadata().axes().orElseThrow().all())
                .containsExactly(
                        axis('X', 2, 0.5, "\u00b5m"),
                        axis('Y', 1, 0.5, "\u00b5m"),
                        axis('C', 2, 0, ""),
                        axis('Z', 3, 2, "nm"))
                .inOrder();
        byte[] out = written(filtered(in, ConvertTo32fFilter.of(1, 0)));
        assertThat(losses).isEmpty();
        assertThat(pages(out).get(4).metadata().axes())
                .isEqualTo(in.get(4).metadata().axes());
        assertThat(tag(out, 270)).contains("Type=\"float\"");
        assertThat(tag(out, 270))
                .contains("<TiffData FirstC=\"1\" FirstT=\"0\" FirstZ=\"2\" IFD=\"5\" PlaneCount=\"1\"/>");
        assertThat(tag(out, 270)).doesNotContainMatch("SignificantBits|UUID");
    }

    @Test
    void onePageOfOmeKeepsItsChannelAndPlane() throws IOException {
        Page fourth =
                pages(stack(LITTLE_ENDIAN, 6, first -> first.value(270, OME))).get(3);
        String xml = tag(written(fourth), 270);
        assertThat(xml).contains("SizeC=\"1\" SizeT=\"1\" SizeX=\"2\" SizeY=\"1\" SizeZ=\"1\"");
        assertThat(xml).containsMatch("(?s)Curie.*G&lt;FP.*<Plane PositionZ=\"12\" TheC=\"0\" TheT=\"0\" TheZ=\"0\"/>");
        assertThat(xml).doesNotContainMatch("DAPI|PositionZ=\"10\"");
        assertThat(tag(written(fourth.with(fourth.metadata().stripped())), 270)).doesNotContain("Curie");
    }

    @Test
    void omeCountsTheBandsThatAreLeft() throws IOException {
        String xml =
                OME.replace("SizeC=\"2\"", "SizeC=\"6\"").replace("SamplesPerPixel=\"1\"", "SamplesPerPixel=\"3\"");
        Page rgb = page(new TiffSketch(1, 1, 3, 8, 2)
                .value(270, xml)
                .block(bytes(1, 2, 3))
                .file());
        assertThat(tag(written(rgb), 270)).containsMatch("(?s)SizeC=\"3\".*SamplesPerPixel=\"3\"");
        assertThat(tag(written(filtered(rgb, GrayFilter.ofRgb())), 270))
                .containsMatch("(?s)SizeC=\"1\".*SamplesPerPixel=\"1\"");
    }

    @Test
    void aFileOfAnOmeSetNoLongerLeadsToUnfilteredPlanes() throws IOException {
        String xml = OME.replace("<TiffData/>", """
                <TiffData FirstC="0" IFD="0"><UUID FileName="other.ome.tif">urn:uuid:2</UUID></TiffData>
                <TiffData FirstC="1" IFD="0"><UUID FileName="this.ome.tif">urn:uuid:1</UUID></TiffData>""");
        String out = tag(written(page(gray(1, 2).value(270, xml).file())), 270);
        assertThat(out).contains("G&lt;FP");
        assertThat(out).doesNotContainMatch("DAPI|ome\\.tif");
        assertThat(lost()).contains("other files");
    }

    @Test
    void xmlReadsNoOtherFile() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private words");
        String type = "<!DOCTYPE x [<!ENTITY e SYSTEM \"" + other.toUri() + "\">]>";
        byte[] out = written(page(gray(1, 2)
                .value(270, OME.replace("<OME ", type + "<OME ").replace("<TiffData/>", "<TiffData/>&e;"))
                .value(42112, type + "<GDALMetadata><Item name=\"a\">&e;</Item></GDALMetadata>")
                .file()));
        assertThat(new String(out, StandardCharsets.ISO_8859_1)).doesNotContainMatch("private words|ENTITY");
        assertThat(lost()).containsMatch("OME-XML.*GDAL");
    }

    @Test
    void tifffilesShapeFollowsThePages() throws IOException {
        String json = "{\"shape\": [2, 3, 1, 2], \"axes\": \"TZYX\", \"gain\": 4}";
        List<Page> pages = pages(stack(LITTLE_ENDIAN, 6, first -> first.value(270, json)));
        assertThat(tag(written(pages), 270)).isEqualTo(json);
        assertThat(pages.get(0).metadata().axes().orElseThrow().all())
                .containsExactly(axis('X', 2, 0, ""), axis('Y', 1, 0, ""), axis('Z', 3, 0, ""), axis('T', 2, 0, ""))
                .inOrder();
        assertThat(tag(written(pages.get(2)), 270)).isEqualTo("{\"shape\": [1, 2], \"axes\": \"YX\", \"gain\": 4}");
        Page planes = page(new TiffSketch(1, 1, 2, 8, 1)
                .tag(284, 2)
                .block(bytes(1))
                .block(bytes(2))
                .value(270, "{\"shape\": [2, 1, 1], \"axes\": \"SYX\"}")
                .file());
        assertThat(tag(written(planes), 270)).isEqualTo("{\"shape\": [1, 1, 2], \"axes\": \"YXS\"}");
    }
}
