package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.StillBytes.DEVICE;
import static filtersmith.io.StillBytes.bytes;
import static filtersmith.io.StillBytes.chunk;
import static filtersmith.io.StillBytes.fixture;
import static filtersmith.io.StillBytes.ints;
import static filtersmith.io.StillBytes.jpeg;
import static filtersmith.io.StillBytes.noise;
import static filtersmith.io.StillBytes.png;
import static filtersmith.io.StillBytes.read;
import static filtersmith.io.StillBytes.samples;
import static filtersmith.io.StillBytes.segment;
import static filtersmith.io.StillBytes.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.io.StillBytes.Written;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a file says about its picture reaches the output, brought up to date. */
final class StillMetadataTest {
    private static final String MAKER_NOTE = "offsets that only the maker knows";
    private static final int MAKER_NOTE_OFFSET = 200;
    private static final byte[] IPTC = bytes(0x1C, 2, 80, 0, 3, "Ann");
    private static final byte[] RGB_PROFILE =
            ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    private static final byte[] GRAY_PROFILE =
            ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData();

    private static byte[] entry(int tag, int type, int count, int value) {
        return ints(tag << 16 | type, count, type == 3 ? value << 16 : value);
    }

    /** Returns the EXIF of a turned 5x3 picture at 300 by 150 dpi, with a preview in its maker note and a thumbnail. */
    static byte[] exif() throws IOException {
        byte[] picture = jpeg();
        byte[] note = bytes(MAKER_NOTE, picture, 0, 0);
        byte[] main = bytes(
                0,
                5,
                entry(0x112, 3, 1, 6),
                entry(0x11A, 5, 1, 176),
                entry(0x11B, 5, 1, 184),
                entry(0x8298, 2, 8, 192),
                entry(0x8769, 4, 1, 74),
                ints(116));
        byte[] photo = bytes(
                0,
                3,
                entry(0x927C, 7, note.length, MAKER_NOTE_OFFSET),
                entry(0xA002, 3, 1, 5),
                entry(0xA003, 4, 1, 3),
                ints(0));
        byte[] thumbnail = bytes(
                0, 2, entry(0x201, 4, 1, MAKER_NOTE_OFFSET + note.length), entry(0x202, 4, 1, picture.length), ints(0));
        return bytes(
                "MM",
                0,
                42,
                ints(8),
                main,
                photo,
                Arrays.copyOf(thumbnail, 60),
                ints(300, 1, 150, 1),
                "(c) Ann",
                0,
                note,
                picture);
    }

    static String xmp(String attributes, String elements) {
        return """
                <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
                <rdf:Description rdf:about="" xmlns:t="http://ns.adobe.com/tiff/1.0/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
                xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" xmlns:GImage="http://ns.google.com/photos/1.0/image/"
                xmlns:img="http://ns.adobe.com/xap/1.0/g/img/" %s>%s</rdf:Description></rdf:RDF></x:xmpmeta>""".formatted(attributes, elements);
    }

    static byte[] photograph() throws IOException {
        String packet = xmp(
                "t:Orientation='6' t:ImageWidth='5' xmp:Label='Zoë &amp; &lt;b&gt;' GCamera:MotionPhoto='1' GImage:Data='b2xk'",
                "<xmp:Thumbnails><rdf:Alt><rdf:li img:image='b2xk'/></rdf:Alt></xmp:Thumbnails>");
        return jpeg(
                segment(0xE1, "Exif", 0, 0, exif()),
                segment(0xE1, "http://ns.adobe.com/xap/1.0/", 0, packet.getBytes(UTF_8)),
                segment(0xE2, "ICC_PROFILE", 0, 1, 1, RGB_PROFILE),
                segment(
                        0xED,
                        "Photoshop 3.0",
                        0,
                        "8BIM",
                        ints(0x040C0000, 3),
                        "old",
                        0,
                        "8BIM",
                        ints(0x04040000, IPTC.length),
                        IPTC),
                segment(0xFE, "café"));
    }

    @Test
    void aPhotographKeepsItsMeaningFromFormatToFormat() throws IOException {
        Page page = read(photograph());
        for (FileFormat format : List.of(FileFormat.JPEG, FileFormat.PNG, FileFormat.JPEG)) {
            Written written = write(page, format);
            assertThat(written.losses()).isEmpty();
            page = written.page();
            checkPhotograph(page);
            assertThat(page.metadata().iptc().orElseThrow()).isEqualTo(IPTC);
            assertThat(page.metadata().texts()).containsExactly(new TextEntry(TextEntry.COMMENT, "café"));
            assertThat(page.metadata().formatTags().map(FormatTags::names).orElse(List.of()))
                    .isEmpty();
        }
    }

    @Test
    void aWebpFileIsTurnedAndKeepsItsExif() throws IOException {
        byte[] exif = exif();
        byte[] file = bytes(fixture("lossy.webp"), "EXIF", new byte[4], exif, new byte[exif.length % 2]);
        ByteBuffer.wrap(file)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(4, file.length - 8)
                .putInt(fixture("lossy.webp").length + 4, exif.length);
        Page page = read(file);
        assertThat(page.toString()).isEqualTo("13x19 8u RGB");
        assertThat(new String(page.metadata().exif().orElseThrow(), ISO_8859_1)).contains("(c) Ann");
    }

    private static void checkPhotograph(Page page) throws IOException {
        Metadata metadata = page.metadata();
        assertThat(page.toString()).isEqualTo("3x5 8u RGB");
        assertThat(metadata.resolution()).hasValue(new Resolution(150, 300, Resolution.Unit.INCH));
        assertThat(metadata.profile().orElseThrow()).isEqualTo(RGB_PROFILE);

        byte[] exif = metadata.exif().orElseThrow();
        CompoundDirectory tags = (CompoundDirectory) new TIFFReader().read(new ByteArrayImageInputStream(exif));
        Directory photo = (Directory) tags.getEntryById(0x8769).getValue();
        assertThat(tags.directoryCount()).isEqualTo(1);
        assertThat(Stream.of(
                                tags.getEntryById(0x112),
                                tags.getEntryById(0x11A),
                                tags.getEntryById(0x8298),
                                photo.getEntryById(0xA002),
                                photo.getEntryById(0xA003))
                        .map(entry -> entry.getValue().toString()))
                .containsExactly("1", "150", "(c) Ann", "3", "5")
                .inOrder();
        assertThat(new String(exif, ISO_8859_1).indexOf(MAKER_NOTE)).isEqualTo(MAKER_NOTE_OFFSET);
        assertThat(new String(exif, ISO_8859_1)).doesNotContain("JFIF");
        assertThat(exif).hasLength(exif().length - jpeg().length);

        String xmp = metadata.xmp().orElseThrow();
        assertThat(xmp).contains("Orientation=\"1\"");
        assertThat(xmp).contains("ImageWidth=\"3\"");
        assertThat(xmp).contains("Zoë &amp; &lt;b&gt;");
        assertThat(xmp).doesNotContainMatch("b2xk|MotionPhoto");
    }

    @Test
    void aPhotographKeepsItsMeaningThroughTiff() throws IOException {
        Metadata back = write(write(read(photograph()), FileFormat.TIFF).page(), FileFormat.PNG)
                .page()
                .metadata();
        assertThat(back.resolution()).hasValue(new Resolution(150, 300, Resolution.Unit.INCH));
        assertThat(back.profile().orElseThrow()).isEqualTo(RGB_PROFILE);
        assertThat(new String(back.exif().orElseThrow(), UTF_8)).containsMatch("(?s)café.*\\(c\\) Ann");
        assertThat(back.xmp().orElseThrow()).contains("Zoë");
        assertThat(back.iptc().orElseThrow()).isEqualTo(IPTC);
    }

    @Test
    void segmentsThatAreNotUnderstoodStayInJpeg() throws IOException {
        byte[] ducky = segment(0xEC, "Ducky", 0, 1);
        byte[] path = segment(0xED, "Photoshop 3.0", 0, "8BIM", ints(0x07D00000, 2), "ab");
        Page page = read(jpeg(ducky, path));
        Written written = write(page, FileFormat.JPEG);
        assertThat(written.losses()).isEmpty();
        assertThat(written.text()).contains(new String(bytes(ducky, path), ISO_8859_1));
        assertThat(write(page, FileFormat.TIFF).losses())
                .containsExactly(
                        "This is not carried over to TIFF: the APP12 segment, Photoshop's settings and paths.");
    }

    @Test
    void aMarkedFaceTurnsWithThePicture() throws IOException {
        String packet = xmp(
                "t:Orientation='6' xmlns:rs='http://www.metadataworkinggroup.com/schemas/regions/' xmlns:a='http://ns.adobe.com/xmp/sType/Area#'",
                """
                <rs:Regions rdf:parseType='Resource'><rs:RegionList><rdf:Bag><rdf:li rdf:parseType='Resource'>
                <rs:Area a:x='0.125' a:y='0.25' a:w='0.1' a:h='0.2'/></rdf:li></rdf:Bag></rs:RegionList></rs:Regions>""");
        Page page = read(jpeg(segment(0xE1, "http://ns.adobe.com/xap/1.0/", 0, packet)));
        assertThat(page.toString()).isEqualTo("3x5 8u RGB");
        assertThat(Pattern.compile(":([xywh]=.[\\d.]+)")
                        .matcher(write(page, FileFormat.PNG).text())
                        .results()
                        .map(field -> field.group(1)))
                .containsExactly("x=\"0.75", "y=\"0.125", "w=\"0.2", "h=\"0.1");
    }

    @Test
    void theDimensionsFollowAnotherImage() throws IOException {
        Page wide = read(photograph()).with(Image.allocate(PixelType.U8, Layout.C3, 70_000, 1, DEVICE));
        assertThat(write(wide, FileFormat.PNG).text()).contains(new String(entry(0xA002, 4, 1, 70_000), ISO_8859_1));
    }

    @ParameterizedTest
    @EnumSource(names = {"JPEG", "PNG"})
    void strippingKeepsOnlyWhatDescribesThePixels(FileFormat format) throws IOException {
        Page page = read(photograph());
        Metadata full = page.metadata()
                .withFormatTags(
                        read(jpeg(segment(0xEC, "Ann"))).metadata().formatTags().orElseThrow());
        Written written = write(page.with(full.stripped()), format);
        assertThat(written.text()).doesNotContainMatch("Ann|caf|xmpmeta|maker|Raw profile");
        assertThat(written.losses()).isEmpty();
        assertThat(written.page().metadata().resolution()).isEqualTo(full.resolution());
        assertThat(written.page().metadata().profile().orElseThrow()).isEqualTo(RGB_PROFILE);
    }

    @ParameterizedTest
    @EnumSource(names = {"JPEG", "PNG", "BMP"})
    void aResolutionComesBackInItsOwnUnit(FileFormat format) throws IOException {
        for (Resolution resolution : List.of(
                new Resolution(300, 72, Resolution.Unit.INCH), new Resolution(118, 40, Resolution.Unit.CENTIMETRE))) {
            Page page = noise(Layout.C3, Metadata.NONE.withResolution(resolution));
            assertThat(write(page, format).page().metadata().resolution()).hasValue(resolution);
        }
        assertThat(write(noise(Layout.C3, Metadata.NONE), format)
                        .page()
                        .metadata()
                        .resolution())
                .isEmpty();
    }

    @Test
    void theChunksOfAPngComeBackByteForByte() throws IOException {
        byte[][] chunks = {
            chunk("cICP", 9, 16, 0, 1),
            chunk("gAMA", ints(100_000)),
            chunk("sRGB", 1),
            chunk("cHRM", ints(31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000)),
            chunk("pHYs", ints(2, 1), 0),
            chunk("tEXt", "Copyright", 0, "Ann"),
            chunk("bKGD", 0, 200),
            chunk("iTXt", "Title", new byte[5], "猫".getBytes(UTF_8)),
            chunk("sCAL", 1, "1e-6", 0, "1e-6"),
            chunk("prVt", "x")
        };
        Page page = read(png(1, 8, 0, bytes(7), chunks));
        Written written = write(page, FileFormat.PNG);
        assertThat(written.losses()).isEmpty();
        for (byte[] chunk : chunks) {
            assertThat(written.text()).contains(new String(chunk, ISO_8859_1));
        }
        Written jpeg = write(page, FileFormat.JPEG);
        assertThat(jpeg.text()).contains("Copyright: Ann");
        assertThat(jpeg.losses().get(0)).containsMatch("gamma and colour tags.*sCAL");
    }

    @Test
    void gammaAndChromaticitiesBecomeAProfileWhereThereAreNoChunks() throws IOException {
        byte[] linear = chunk("gAMA", ints(100_000));
        byte[] p3 = chunk("cHRM", ints(31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000));
        // Half of the red of Display P3, whose XYZ under D50 is 0.5151, 0.2412, -0.0011.
        assertThat(profileAfterJpeg(png(1, 8, 2, bytes(1, 2, 3), linear, p3)).toCIEXYZ(new float[] {0.5f, 0, 0}))
                .usingTolerance(0.002)
                .containsExactly(0.2576, 0.1206, 0)
                .inOrder();
        assertThat(profileAfterJpeg(png(1, 8, 0, bytes(1), chunk("gAMA", ints(50_000))))
                        .toCIEXYZ(new float[] {0.5f})[1])
                .isWithin(0.002f)
                .of(0.25f);

        Written usual = write(read(png(1, 8, 0, bytes(1), chunk("gAMA", ints(45_455)))), FileFormat.JPEG);
        assertThat(usual.losses()).isEmpty();
        assertThat(usual.page().metadata().profile()).isEmpty();
    }

    private static ColorSpace profileAfterJpeg(byte[] file) throws IOException {
        Page page = read(file);
        return new ICC_ColorSpace(
                ICC_Profile.getInstance(write(page.with(page.metadata().stripped()), FileFormat.JPEG)
                        .page()
                        .metadata()
                        .profile()
                        .orElseThrow()));
    }

    @Test
    void aCamerasAdobeRgbOutlivesItsExif() throws IOException {
        byte[] exif = bytes(
                "MM",
                0,
                42,
                ints(8),
                0,
                1,
                entry(0x8769, 4, 1, 26),
                ints(0),
                0,
                1,
                entry(0xA005, 4, 1, 44),
                ints(0),
                0,
                1,
                ints(0x10002, 4),
                "R03",
                0,
                ints(0));
        assertThat(profileAfterJpeg(jpeg(segment(0xE1, "Exif", 0, 0, exif))).toCIEXYZ(new float[] {0, 1, 0}))
                .usingTolerance(0.002)
                .containsExactly(0.2053, 0.6257, 0.0609)
                .inOrder();
    }

    @ParameterizedTest
    @EnumSource(names = {"JPEG", "PNG"})
    void aProfileIsWrittenOnlyWithItsOwnColoursAndChangesNoSample(FileFormat format) throws IOException {
        for (Layout layout : List.of(Layout.C1, Layout.C3)) {
            byte[] profile = layout == Layout.C1 ? GRAY_PROFILE : RGB_PROFILE;
            Page back = write(noise(layout, Metadata.NONE.withProfile(profile)), format)
                    .page();
            assertThat(back.metadata().profile().orElseThrow()).isEqualTo(profile);
            assertThat(samples(back.image()))
                    .isEqualTo(samples(
                            write(noise(layout, Metadata.NONE), format).page().image()));
        }
        Page gray = read(photograph()).map(GrayFilter.ofRgb());
        assertThat(write(gray, format).text()).doesNotContainMatch("iCCP|ICC_PROFILE");
        Written forced = write(gray.with(Metadata.NONE.withProfile(RGB_PROFILE)), format);
        assertThat(forced.text()).doesNotContainMatch("iCCP|ICC_PROFILE");
        assertThat(forced.losses().get(0)).contains("not one for gray");
    }

    @Test
    void whatExceedsASegmentOfJpegIsSplitOrNamed() throws IOException {
        String words = "é".repeat(50_000);
        byte[] profile = Arrays.copyOf(RGB_PROFILE, 200_000);
        byte[] iptc = bytes(IPTC, new byte[70_001]);
        Written written = write(
                noise(
                        Layout.C3,
                        Metadata.NONE
                                .withXmp(xmp("xmp:Label='" + words + "'", ""))
                                .withProfile(profile)
                                .withIptc(iptc)
                                .withTexts(List.of(new TextEntry(TextEntry.COMMENT, words)))
                                .withExif(bytes(
                                        "MM", 0, 42, ints(8), 0, 1, entry(0x927C, 7, 70_000, 26), new byte[70_004]))),
                FileFormat.JPEG);
        Metadata back = written.page().metadata();
        assertThat(back.xmp().orElseThrow()).contains(words);
        assertThat(back.profile().orElseThrow()).isEqualTo(profile);
        assertThat(back.iptc().orElseThrow()).isEqualTo(iptc);
        assertThat(back.texts().stream().map(TextEntry::text).collect(Collectors.joining()))
                .isEqualTo(words);
        assertThat(written.losses()).containsExactly("JPEG has no room for EXIF of more than 64 KiB. A .png file has.");
    }

    @Test
    void aKeywordCannotForgeABlock() throws IOException {
        List<TextEntry> texts = List.of(new TextEntry("XML:com.adobe.xmp", "<x/>"), new TextEntry("猫", "a"));
        Metadata back = write(noise(Layout.C1, Metadata.NONE.withTexts(texts)), FileFormat.PNG)
                .page()
                .metadata();
        assertThat(back.xmp()).isEmpty();
        assertThat(back.texts().stream().map(TextEntry::text)).containsExactly("XML:com.adobe.xmp: <x/>", "猫: a");
    }

    @Test
    void damagedMetadataIsNamedAndSparesThePicture() throws IOException {
        String entity = "<!DOCTYPE x [<!ENTITY e 'expanded'>]>" + xmp("t:Orientation='1' xmp:Label='&e;'", "");
        Page page = read(jpeg(
                segment(0xE1, "Exif", 0, 0, "nonsense"),
                segment(0xE1, "http://ns.adobe.com/xap/1.0/", 0, entity),
                segment(0xED, "Photoshop 3.0", 0, "8BIM")));
        assertThat(page.metadata().unread())
                .containsExactly("damaged EXIF, with any orientation that it gave", "damaged XMP", "damaged IPTC");
        assertThat(samples(page.image())).isEqualTo(samples(read(jpeg()).image()));
        Page png =
                read(png(1, 8, 3, bytes(0), chunk("gAMA", 1), chunk("iCCP", "x", 0, 0, "no"), chunk("PLTE", 1, 2, 3)));
        assertThat(png.metadata().unread()).containsExactly("a damaged gAMA chunk", "a damaged iCCP chunk");
    }

    @Test
    void commentsOfGifAndNetpbmAreRead() throws IOException {
        TextEntry hello = new TextEntry(TextEntry.COMMENT, "hello");
        assertThat(read(fixture("gradient.gif")).metadata().texts()).containsExactly(hello);
        assertThat(read(bytes("P5\n# hello\n1 1 255\n", 7)).metadata().texts()).containsExactly(hello);
    }

    @Test
    void aJpegIsEncodedAgainOnlyIfItsPixelsChangeOrAQualityIsAskedFor() throws IOException {
        ByteArrayOutputStream coarse = new ByteArrayOutputStream();
        WriteOptions jpeg = WriteOptions.of(FileFormat.JPEG);
        Metadata comment = Metadata.NONE.withTexts(List.of(new TextEntry(TextEntry.COMMENT, "Ann")));
        ImageFiles.write(List.of(noise(Layout.C3, comment)), coarse, jpeg.withQuality(30));
        Page page = read(coarse.toByteArray());
        Written stripped = write(page.with(page.metadata().stripped()), FileFormat.JPEG);
        assertThat(stripped.text()).doesNotContain("Ann");
        assertThat(samples(stripped.page().image())).isEqualTo(samples(page.image()));
        assertThat(write(page, FileFormat.JPEG).file()).isEqualTo(coarse.toByteArray());

        ByteArrayOutputStream fine = new ByteArrayOutputStream();
        ImageFiles.write(List.of(page), fine, jpeg.withQuality(95));
        assertThat(fine.size()).isGreaterThan(coarse.size());
        Page black = page.map(ConvertTo8uFilter.of(0, 0));
        assertThat(samples(write(black, FileFormat.JPEG).page().image())).isEqualTo(samples(black.image()));
    }
}
