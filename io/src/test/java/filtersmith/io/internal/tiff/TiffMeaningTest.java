package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.internal.tiff.TiffSketch.bytes;
import static filtersmith.io.internal.tiff.TiffSketch.floats;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static filtersmith.io.internal.tiff.TiffSketch.packed;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.TextEntry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.plugins.tiff.TIFFDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TiffMeaningTest extends TiffCase {
    private static final int[] SCATTERED =
            new Random(3).ints(768, 0, 256).map(value -> 257 * value).toArray();
    private static final int[] RED_RAMP =
            IntStream.range(0, 768).map(i -> i < 256 ? 257 * i : 0).toArray();
    private static final ImageFilter MEDIAN = MedianFilter.of(Mask.rectangle(3, 1));

    static TiffSketch map() {
        return new TiffSketch(5, 1, 1, 32, 1)
                .tag(339, 3)
                .value(33550, new double[] {30, 30, 0})
                .value(33922, new double[] {0, 0, 0, 500_000, 4e6, 0})
                .tag(34735, 1, 1, 0, 2, 1026, 34737, 5, 0, 3072, 0, 1, 32633)
                .value(34736, new double[] {6378137})
                .value(34737, "UTM |")
                .value(
                        50844,
                        DoubleStream.iterate(0.5, value -> value + 1).limit(92).toArray())
                .value(42113, "-9999")
                .value(42112, """
                        <GDALMetadata><Item name="SENSOR">a &amp;amp; b</Item><Item name="EXIF_Artist">Curie</Item>
                        <Item name="SCALE" sample="0" role="scale">0.1</Item>
                        <Item name="STATISTICS_MEAN" sample="0">100</Item></GDALMetadata>""")
                .block(floats(100, 100, -9999, 100, 100));
    }

    private static TiffSketch indexed(int[] table) {
        return gray(10, 200, 30).tag(262, 3).tag(320, table);
    }

    @Test
    void dataKeepsItsSamplesAndItsTable() throws IOException {
        for (TiffSketch sketch : List.of(
                indexed(SCATTERED).value(270, "ImageJ=1.54p\n"),
                indexed(SCATTERED).tag(34735, 1, 1, 0, 0),
                indexed(RED_RAMP))) {
            byte[] out = written(filtered(page(sketch.file()), MEDIAN));
            assertSamples(page(out), 10, 30, 30);
            assertThat(tag(out, 262)).isEqualTo("3");
            assertThat(tag(out, 320)).isEqualTo(tag(sketch.file(), 320));
        }
    }

    @Test
    void aPhotographWithAPaletteIsItsColours() throws IOException {
        double[] colours = IntStream.of(10, 266, 522, 200, 456, 712, 30, 286, 542)
                .mapToDouble(i -> SCATTERED[i] >> 8)
                .toArray();
        assertSamples(page(indexed(SCATTERED).file()), colours);
        assertSamples(
                page(indexed(SCATTERED)
                        .value(270, "ImageJ=1.54p\n8bitcolor=true\n")
                        .file()),
                colours);
        TiffSketch twoColours =
                new TiffSketch(2, 1, 1, 1, 3).tag(320, 255, 0, 0, 0, 0, 255).block(packed(1, 0, 1));
        assertSamples(page(twoColours.file()), 255, 0, 0, 0, 0, 255);
    }

    @Test
    void anInvertedScaleIsCarriedAndLeavesAlphaAlone() throws IOException {
        Page in = page(new TiffSketch(3, 1, 2, 8, 0)
                .tag(338, 2)
                .block(bytes(10, 255, 200, 255, 30, 255))
                .file());
        byte[] out = written(filtered(in, MEDIAN));
        assertSamples(page(out), 10, 255, 30, 255, 30, 255);
        assertThat(tag(out, 262)).isEqualTo("0");
    }

    @Test
    void otherFormatsLookAsTheTiffDoes() throws IOException {
        byte[] png = written(pages(indexed(RED_RAMP).file()), FileFormat.PNG);
        assertThat(losses).isEmpty();
        assertThat(ImageIO.read(new ByteArrayInputStream(png)).getRaster().getPixels(0, 0, 3, 1, (int[]) null))
                .isEqualTo(new int[] {10, 200, 30});
        assertSamples(page(png), 10, 0, 0, 200, 0, 0, 30, 0, 0);
        assertSamples(page(written(pages(indexed(RED_RAMP).file()), FileFormat.BMP)), samples(page(png)));
        assertThat(lost()).contains("applied");
        assertSamples(page(written(pages(indexed(RED_RAMP).file()), FileFormat.PGM)), 10, 200, 30);
        assertThat(lost()).contains("display table");
        for (FileFormat format : List.of(FileFormat.PNG, FileFormat.PGM)) {
            assertSamples(page(written(pages(gray(10, 200).tag(262, 0).file()), format)), 245, 55);
        }
        byte[] deep = new TiffSketch(2, 1, 1, 12, 0).block(packed(12, 0, 4095)).file();
        assertSamples(page(written(pages(deep), FileFormat.PNG)), 65_535, 0);
    }

    @Test
    void aMapKeepsItsPlaceAndItsHoles() throws IOException {
        byte[] in = map().file();
        byte[] out = written(filtered(page(TiffSketch.file(LITTLE_ENDIAN, map())), BOX));
        assertThat(losses).isEmpty();
        assertSamples(page(out), 100, 100, -9999, 100, 100);
        for (int tag : new int[] {33550, 33922, 34735, 34736, 34737, 42113, 50844}) {
            assertThat(tag(out, tag)).isNotEmpty();
            assertThat(tag(out, tag)).isEqualTo(tag(in, tag));
        }
        assertThat(tag(out, 42112)).containsMatch("(?s)a &amp;amp; b.*Curie.*role=\"scale\"");
        assertThat(tag(out, 42112)).doesNotContain("STATISTICS");
    }

    @Test
    void noDataAndScaleFollowAChangeOfType() throws IOException {
        byte[] out = written(filtered(page(map().file()), ConvertTo8uFilter.of(2, 0)));
        assertSamples(page(out), 200, 200, 0, 200, 200);
        assertThat(tag(out, 42113)).isEqualTo("0");
        assertThat(tag(out, 42112)).doesNotContain("scale");
        assertThat(lost()).contains("scale");
        assertThat(tag(written(page(map().file()).map(ConvertTo8uFilter.of(1, 0))), 42113))
                .isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource({
        "nan, NaN",
        "-inf, -Infinity",
        "0.1, 0.1",
        "-3.402823e+38, -3.4028235e38",
        "-1.797693e+308, -3.4028235e38"
    })
    void noDataMatchesItsCellsHoweverItIsPrinted(String text, float cell) throws IOException {
        Page in = page(new TiffSketch(3, 1, 1, 32, 1)
                .tag(339, 3)
                .value(42113, text)
                .block(floats(6, cell, 6))
                .file());
        Page out = page(written(filtered(in, BOX)));
        assertSamples(out, 6, out.metadata().noData().orElseThrow(), 6);
    }

    @Test
    void noDataThatNoSampleCanHaveMarksNothing() throws IOException {
        assertThat(page(gray(0, 1).value(42113, "-9999").file()).metadata().noData())
                .isEmpty();
    }

    @Test
    void bandMetadataStaysOnlyIfItHoldsForAnyBand() throws IOException {
        String items = IntStream.range(0, 3)
                .mapToObj(band -> "<Item name=\"D\" sample=\"%d\">band %d</Item><Item name=\"U\" sample=\"%d\">K</Item>"
                        .formatted(band, band, band))
                .collect(Collectors.joining("", "<GDALMetadata>", "</GDALMetadata>"));
        Page rgb = page(new TiffSketch(1, 1, 3, 8, 2)
                .value(42112, items)
                .block(bytes(1, 2, 3))
                .file());
        assertThat(tag(written(rgb), 42112)).isEqualTo(items);
        assertThat(tag(written(filtered(rgb, ChannelSwapFilter.redAndBlue())), 42112))
                .isEqualTo(items.replaceAll("<Item name=\"D\".*?</Item>", ""));
        assertThat(tag(written(filtered(rgb, GrayFilter.ofRgb())), 42112))
                .isEqualTo("<GDALMetadata><Item name=\"U\" sample=\"0\">K</Item></GDALMetadata>");
        assertThat(lost()).contains("each band");
    }

    @Test
    void aMaskIsMissingData() throws IOException {
        TiffSketch mask = new TiffSketch(3, 1, 1, 1, 4).tag(254, 4).block(packed(1, 1, 0, 1));
        byte[] out = written(filtered(page(TiffSketch.file(LITTLE_ENDIAN, gray(60, 0, 60), mask)), BOX));
        assertThat(samples(page(out)))
                .usingExactEquality()
                .containsAtLeast(60, 255, 0, 60, 255)
                .inOrder();
        assertThat(tag(out, 277)).isEqualTo("1");
        assertThat(tags(out, 1).getTIFFField(254).getAsInt(0)).isEqualTo(4);
        TiffSketch heights = new TiffSketch(3, 1, 1, 32, 1).tag(339, 3).block(floats(60, 0, 60));
        assertSamples(
                page(written(filtered(page(TiffSketch.file(LITTLE_ENDIAN, heights, mask)), BOX))), 60, Double.NaN, 60);
    }

    @Test
    void limitsStayWhileTheyHold() throws IOException {
        Page in = page(gray(10, 90, 20).tag(280, 10).tag(281, 90).file());
        assertThat(tag(written(filtered(in, BOX)), 281)).isEqualTo("90");
        byte[] raised = written(filtered(in, ConvertTo8uFilter.of(1, 1)));
        assertThat(List.of(tag(raised, 280), tag(raised, 281)))
                .containsExactly("", "")
                .inOrder();
        assertThat(tag(written(filtered(in, ConvertTo32fFilter.of(1, 0))), 281)).isEmpty();
    }

    @Test
    void aPhotographKeepsWhatDescribesItUnlessItIsStripped() throws IOException {
        TiffSketch sketch = gray(1).value(270, "A caption")
                .value(306, "2020:01:02 03:04:05")
                .value(33432, "Curie")
                .value(282, new TiffSketch.Fraction(300, 1))
                .value(283, new TiffSketch.Fraction(1000, 3))
                .value(700, "<x:xmpmeta xmlns:x='adobe:ns:meta/'/>".getBytes(StandardCharsets.UTF_8))
                .value(33723, bytes(28, 2, 5, 0, 3, 'a', 'b', 'c'))
                .value(34682, "[Beam]\nHV=5000");
        Page in = page(TiffSketch.file(BIG_ENDIAN, sketch));
        byte[] out = written(in);
        assertThat(losses).isEmpty();
        for (int tag : new int[] {270, 306, 33432, 282, 283, 700, 34682}) {
            assertThat(tag(out, tag)).isNotEmpty();
            assertThat(tag(out, tag)).isEqualTo(tag(sketch.file(), tag));
        }
        assertThat(page(out).metadata().iptc().orElseThrow()).isEqualTo(bytes(28, 2, 5, 0, 3, 'a', 'b', 'c'));
        byte[] stripped = written(in.with(in.metadata().stripped()));
        assertThat(new String(stripped, StandardCharsets.ISO_8859_1))
                .doesNotContainMatch("caption|2020|Curie|xmp|abc|Beam");
        assertThat(tag(stripped, 282)).isEqualTo("300/1");
        Page map = page(map().file());
        byte[] strippedMap = written(map.with(map.metadata().stripped()));
        assertThat(tag(strippedMap, 42112)).doesNotContain("Curie");
        assertThat(tag(strippedMap, 50844)).isNotEmpty();
    }

    @Test
    void exifAndGpsBecomeDirectoriesOfThePage() throws IOException {
        // Big-endian: a directory that points to EXIF, with an exposure time of 1/250, and to GPS, with "N".
        byte[] exif = HexFormat.of()
                .parseHex("4d4d002a00000008" + "0002" + "876900040000000100000026" + "882500040000000100000040"
                        + "00000000" + "0001829a00050000000100000038" + "00000000" + "00000001000000fa"
                        + "00010001000200000002" + "4e000000" + "00000000");
        Page once = page(written(page(gray(1).file()).with(Metadata.NONE.withExif(exif))));
        TIFFDirectory tags = tags(written(once), 0);
        assertThat(tags.getTIFFField(34665).getDirectory().getTIFFField(33434).getValueAsString(0))
                .isEqualTo("1/250");
        assertThat(tags.getTIFFField(34853).getDirectory().getTIFFField(1).getAsString(0))
                .isEqualTo("N");
    }

    @Test
    void aCommentStaysText() throws IOException {
        Page page = page(gray(1).file());
        TextEntry plain = new TextEntry(TextEntry.COMMENT, "A cat");
        assertThat(tag(written(page.with(Metadata.NONE.withTexts(List.of(plain)))), 270))
                .isEqualTo("A cat");
        TextEntry misleading = new TextEntry(TextEntry.COMMENT, "ImageJ=1\nimages=9\n");
        assertThat(tag(written(page.with(Metadata.NONE.withTexts(List.of(misleading)))), 270))
                .isEmpty();
        assertThat(lost()).contains("texts");
    }

    @Test
    void photoshopsPathsStayAndItsThumbnailGoes() throws IOException {
        String path = "3842494d07d00000000000020102";
        String thumbnail = "3842494d040c0000000000020304";
        String iptc = "3842494d04040000000000081c02050003616263";
        byte[] out = written(page(gray(1).value(34377, HexFormat.of().parseHex(thumbnail + path + iptc))
                .file()));
        assertThat(tags(out, 0).getTIFFField(34377).getAsBytes())
                .isEqualTo(HexFormat.of().parseHex(path));
        assertThat(page(out).metadata().iptc().orElseThrow()).isEqualTo(bytes(28, 2, 5, 0, 3, 'a', 'b', 'c'));
    }

    @Test
    void theStepsDecideWhetherTheScaleHolds() throws IOException {
        Page in = page(map().file());
        Mask row = Mask.rectangle(3, 1);
        for (ImageFilter keeps : List.<ImageFilter>of(
                BOX, MEDIAN, MorphologyFilter.open(row), MorphologyFilter.close(row), ConvertTo8uFilter.of(1, 0))) {
            assertThat(tag(written(in.map(keeps)), 42112)).contains("scale");
        }
        for (ImageFilter ends : List.<ImageFilter>of(
                ConvertTo32fFilter.of(0.01, 0),
                ConvertTo32fFilter.of(1, 1),
                ThresholdFilter.binary(50, 100),
                BOX.then(MorphologyFilter.topHat(row)))) {
            assertThat(tag(written(in.map(ends).map(BOX)), 42112)).doesNotContain("scale");
            assertThat(lost()).contains("scale");
        }
        Page other = in.with(in.image());
        assertThat(tag(written(other), 42112)).doesNotContain("scale");
        assertThat(tag(written(other.with(other.metadata().withInFileUnits(true))), 42112))
                .contains("scale");
    }

    @Test
    void tagsThatCannotBeMovedAreNamed() throws IOException {
        written(page(gray(1).value(34412, bytes(1, 2, 3, 4, 5))
                .value(37724, bytes(1, 2, 3, 4, 5))
                .file()));
        assertThat(lost()).containsMatch("private tag 34412.*layers");
    }

    @ParameterizedTest
    @CsvSource({"-9999, 0xF0E2", "-9999, 0xF0E1", "-3.4028235e38, 0xFC00"})
    void noDataIsFoundInHalfFloatsThatCannotHoldIt(String text, int cell) throws IOException {
        Page in = page(new TiffSketch(3, 1, 1, 16, 1)
                .tag(339, 3)
                .value(42113, text)
                .block(TiffSketch.bytes(0, 0x46, cell, cell >> 8, 0, 0x46))
                .file());
        assertSamples(filtered(in, BOX), 6, Float.parseFloat(text), 6);
    }

    @Test
    void aPixelWithAllOfGdalsNoDataValuesIsMissing() throws IOException {
        Page in = page(new TiffSketch(3, 1, 3, 8, 2)
                .value(42112, "<GDALMetadata><Item name='NODATA_VALUES'>1 2 3</Item></GDALMetadata>")
                .block(TiffSketch.bytes(1, 2, 90, 1, 2, 3, 1, 2, 90))
                .file());
        byte[] out = written(filtered(in, BOX));
        assertSamples(page(out), 1, 2, 90, 255, 1, 2, 90, 0, 1, 2, 90, 255);
        assertThat(tag(out, 277)).isEqualTo("3");
        assertThat(tag(out, 42112)).isEmpty();
    }
}
