package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Image files keep their types and values. The fixtures' README says what each holds. */
final class StillFilesTest extends CommandTest {
    private static double[] ramp(String type, int channels) {
        return IntStream.range(0, 15 * channels)
                .mapToDouble(n -> switch (type) {
                    case "8u" -> 4 * n;
                    case "16u" -> 1000 * n + 447;
                    case "16s" -> 1000 * n - 1024;
                    default -> 1000.25 * n - 9999;
                })
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "8u, 1, libpng.png", "8u, 2, libpng.png", "16u, 2, libpng.png", "16u, 4, libpng.png", "8u, 3, palette.png",
        "8u, 3, pillow.bmp", "8u, 2, tiled.tif", "16u, 1, bigtiff.tif", "16u, 3, planar.tif", "16u, 3, bands.tif",
        "16s, 1, lzw.tif", "32f, 1, geo.tif", "32f, 3, predictor.tif", "64f, 4, alpha.tif", "16u, 4, planes.tif"
    })
    void samplesSurviveAFilterThatChangesNothing(String type, int channels, String ending) throws IOException {
        apply(fixture("ramp-" + type + "-" + channels + "-" + ending), "out.tif", "box:size=1")
                .succeeds();
        assertThat(type(raster("out.tif"))).isEqualTo(type);
        assertThat(samples("out.tif")).isEqualTo(ramp(type, channels));
    }

    @ParameterizedTest
    @CsvSource({
        "8u, 1, libpng.png, PGM", "8u, 1, libpng.png, bmp", "8u, 3, palette.png, ppm", "8u, 3, palette.png, bmp",
        "16u, 3, planar.tif, ppm", "16u, 1, bigtiff.tif, pnm", "16u, 3, planar.tif, png", "8u, 2, tiled.tif, png",
        "16u, 4, libpng.png, png", "16u, 4, libpng.png, pam", "8u, 2, tiled.tif, pam", "8u, 3, palette.png, PAM"
    })
    void samplesSurviveEachLosslessFormat(String type, int channels, String ending, String format) throws IOException {
        apply(fixture("ramp-" + type + "-" + channels + "-" + ending), "half way." + format)
                .succeeds();
        apply("half way." + format, "out.TIFF").succeeds();
        assertThat(samples("out.TIFF")).isEqualTo(ramp(type, channels));
    }

    @ParameterizedTest
    @CsvSource({
        "png, 8u, false, 128",
        "png, 8u, true, 128 77",
        "tif, 32f, false, -9999 0.5 8848.25",
        "tif, 16u, false, 447 40000 65535",
        "tif, 16s, false, -1024"
    })
    void grayFilesAreNeitherClampedNorRescaled(String format, String type, boolean alpha, String row)
            throws IOException {
        double[] values =
                Stream.of(row.split(" ")).mapToDouble(Double::parseDouble).toArray();
        writeGrayRow("in." + format, format, type, alpha, values);
        apply("in." + format, "out." + format, "box:size=1").succeeds();
        assertThat(type(raster("out." + format))).isEqualTo(type);
        assertThat(samples("out." + format)).isEqualTo(values);
    }

    private void writeGrayRow(String name, String format, String type, boolean alpha, double[] values)
            throws IOException {
        BufferedImage picture = ImageTypeSpecifier.createInterleaved(
                        ColorSpace.getInstance(ColorSpace.CS_GRAY),
                        alpha ? new int[] {0, 1} : new int[] {0},
                        TRANSFER_TYPES.indexOf(type),
                        alpha,
                        false)
                .createBufferedImage(values.length / (alpha ? 2 : 1), 1);
        picture.getRaster().setPixels(0, 0, picture.getWidth(), 1, values);
        Iterator<ImageWriter> writers = ImageIO.getImageWritersBySuffix(format);
        ImageWriter writer = writers.next();
        while (!isOfTheJdk(writer)) {
            writer = writers.next();
        }
        try (ImageOutputStream out =
                new FileImageOutputStream(folder.resolve(name).toFile())) {
            writer.setOutput(out);
            writer.write(picture);
        }
    }

    @Test
    void grayIsNotTakenForLinearLight() throws IOException {
        write("in.pgm", "P5 1 1 255\n" + bytes(128));
        for (String name : List.of("out.png", "out.jpg")) {
            apply("in.pgm", name).succeeds();
            apply(name, "back.pgm").succeeds();
            assertThat(read("back.pgm")).isEqualTo("P5\n1 1\n255\n" + bytes(128));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8})
    void everyOrientationComesOutUpright(int orientation) throws IOException {
        apply(fixture("turned-" + orientation + ".png"), "out.png").succeeds();
        assertThat(raster("out.png").getWidth()).isEqualTo(5);
        assertThat(samples("out.png")).isEqualTo(ramp("8u", 1));
    }

    @Test
    void aJpegIsTurnedOnlyOnce() throws IOException {
        apply(fixture("turned-6.jpg"), "once.jpg").succeeds();
        apply("once.jpg", "twice.png").succeeds();
        assertNear(raster("twice.png").getPixels(7, 0, 2, 1, (double[]) null), 2, 0, 255);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cmyk.jpg", "cmyk.tif"})
    void cmykBecomesOpaqueRgb(String name) throws IOException {
        assertThat(apply(fixture(name), "out.png").succeeds().err()).contains("CMYK");
        // Without a profile of its own, the decoder may use the system's printing profile.
        assertNear(raster("out.png").getPixels(7, 0, 2, 1, (double[]) null), 40, 255, 0, 0, 0, 0, 0);
    }

    @Test
    void aProfileTravelsWithUnchangedValues() throws IOException {
        String from = fixture("profile.jpg");
        for (String to : List.of("a.png", "b.tif", "c.jpg")) {
            assertThat(apply(from, to, "box:size=3").succeeds().err()).doesNotContain("colour profile");
            from = to;
        }
        assertThat(apply(from, "d.bmp").succeeds().err()).contains("not carried over to BMP: the colour profile");
        assertNear(raster("d.bmp").getPixel(4, 4, (double[]) null), 2, 200, 100, 50);
    }

    @Test
    void droppedTagsAreNamed() throws IOException {
        String map = fixture("ramp-32f-1-geo.tif");
        assertThat(apply(map, "out.png", "convert:to=8u").succeeds().err()).contains("geographic placement");
        assertThat(read("out.png.aux.xml")).contains("<NoDataValue>1<");
    }

    @Test
    void everyPageIsFilteredOrOneIsChosen() throws IOException {
        apply(fixture("pages.tif"), "out.tif", "convert:offset=1").succeeds();
        assertThat(pages("out.tif").stream()
                        .map(page -> page.getSample(0, 0, 0))
                        .toList())
                .containsExactly(11, 21, 31)
                .inOrder();
        apply("pages.tif", "out.png").fails(1, "3 pages", "--page");
        apply("pages.tif", "out.png", "--page", "4").fails(1, "no page 4");
        apply("pages.tif", "out.png", "--page", "2").succeeds();
        assertNear(samples("out.png"), 0, 20, 20, 20, 20);
    }

    @Test
    void alphaIsLeftAloneUnlessAsked() throws IOException {
        for (String name : List.of(fixture("ramp-16u-2-libpng.png"), fixture("ramp-16u-4-libpng.png"))) {
            double[] before = raster(name).getPixel(0, 0, (double[]) null);
            int alpha = before.length - 1;
            apply(name, "kept.png", "convert:offset=7").succeeds();
            assertThat(samples("kept.png")[0]).isEqualTo(before[0] + 7);
            assertThat(samples("kept.png")[alpha]).isEqualTo(before[alpha]);
            apply(name, "filtered.png", "--alpha", "filter", "convert:offset=7").succeeds();
            assertThat(samples("filtered.png")[alpha]).isEqualTo(before[alpha] + 7);
            apply(name, "narrow.png", "gray", "convert:to=8u").succeeds();
            assertThat(samples("narrow.png")[1]).isEqualTo(Math.rint(before[alpha] / 257));
            apply(name, "out.ppm").fails(1, "transparency", "--alpha drop");
            apply(name, "dropped.png", "--alpha", "drop").succeeds();
            assertThat(raster("dropped.png").getNumBands()).isEqualTo(alpha);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ramp-16s-1-lzw.tif, png, 0, 65535",
        "ramp-32f-3-predictor.tif, bmp, 0, 255",
        "ramp-16u-1-bigtiff.tif, bmp, 2, 56"
    })
    void narrowingIsRefusedWithAStepThatWorks(String name, String format, int first, int last) throws IOException {
        Outcome refusal = apply(fixture(name), "out." + format);
        refusal.fails(1, "out." + format, "cannot hold");
        assertThat(names("")).containsExactly(name);
        Matcher step = Pattern.compile("convert:\\S*\\d").matcher(refusal.err());
        assertThat(step.find()).isTrue();
        apply(name, "out." + format, step.group()).succeeds();
        double[] samples = samples("out." + format);
        assertNear(new double[] {samples[0], samples[samples.length - 1]}, 0, first, last);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P5\n2 1\n255\n\n#",
                "P5\n# made by a scanner\n2 # columns\n1\n#\n255\n\n#",
                "P5\r\n2\t1\r\n255\r\n\n#",
                "P5\r2 1\r255\r\n#",
                "P5 2 1 255  \n\n#",
                "P2 2 1 255 10 # plain\n35"
            })
    void netpbmHeadersMayBeWrittenInManyWays(String file) throws IOException {
        write("in.pgm", file);
        apply("in.pgm", "out.pgm").succeeds();
        assertThat(read("out.pgm")).isEqualTo("P5\n2 1\n255\n" + bytes(10, 35));
    }

    @ParameterizedTest
    @ValueSource(strings = {"P4\n# a fax\n9 2\n\u0080\u00ff@\0", "P1 9 2 100000001\n0 1 0 0 0 0 0 0 0\n"})
    void aBitmapsOnesAreBlack(String file) throws IOException {
        write("in.pbm", file);
        apply("in.pbm", "out.png").succeeds();
        assertNear(
                samples("out.png"),
                0,
                0,
                255,
                255,
                255,
                255,
                255,
                255,
                255,
                0,
                255,
                0,
                255,
                255,
                255,
                255,
                255,
                255,
                255);
        apply("out.png", "out.pbm").succeeds();
        assertThat(read("out.pbm")).isEqualTo("P4\n9 2\n" + bytes(128, 128, 64, 0));
        apply("in.pbm", "out.pbm", "box:size=3").fails(1, "only black and white", "threshold:level=127");
        apply("in.pbm", "out.pbm", "box:size=3", "threshold:level=127").succeeds();
    }

    @Test
    void pamKeepsItsAlpha() throws IOException {
        String header = "P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n";
        write("in.pam", header + bytes(10, 20, 30, 40));
        apply("in.pam", "out.pam", "convert:offset=1").succeeds();
        assertThat(read("out.pam")).isEqualTo(header + bytes(11, 20, 31, 40));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dot-deflate.tif", "dot-fax.tif"})
    void aNearlyBlankPageMayCompressAThousandTimes(String name) throws IOException {
        apply(fixture(name), "out.pgm").succeeds();
        String pgm = read("out.pgm");
        assertThat(pgm.chars().filter(sample -> sample == 255).count()).isEqualTo(1);
        assertThat(pgm.indexOf(255)).isEqualTo("P5\n8000 500\n255\n".length() + 2 * 8000 + 5);
    }

    @Test
    void aGoodJpegKeepsTheColourOfEachPixel() throws IOException {
        write("in.ppm", "P6 2 1 255\n" + bytes(255, 0, 0, 0, 0, 255));
        apply("in.ppm", "out.jfif").succeeds();
        assertNear(samples("out.jfif"), 12, 255, 0, 0, 0, 0, 255);
    }

    @Test
    void theLostFramesOfAnAnimationAreNamed() throws IOException {
        assertThat(apply(fixture("animated.png"), "out.bmp").succeeds().err())
                .contains("1 more frame of the animation");
    }

    @Test
    void pngTiffAndVideoGetEveryFrameOfAnAnimation() throws IOException {
        String input = fixture("animated.png");
        apply(input, input, "box:size=1").succeeds();
        assertThat(apply(input, "all.tif").succeeds().err()).doesNotContain("Note");
        apply(input, "all.y4m").succeeds();
        assertThat(read("all.y4m").split("FRAME", -1)).hasLength(3);
        apply(input, "picked.pgm", "--frame", "2").succeeds();
        apply("all.tif", "page.pgm", "--page", "2").succeeds();
        assertThat(read("picked.pgm")).endsWith(bytes(9, 9, 9, 9));
        assertThat(read("page.pgm")).isEqualTo(read("picked.pgm"));
    }

    @Test
    void aMaxvalIsKept() throws IOException {
        write("in.pgm", "P5 2 1 1023\n" + bytes(1, 2, 3, 255));
        assertThat(apply("in.pgm", "out.pgm", "convert:offset=1").succeeds().err())
                .contains("lowered to the maxval");
        assertThat(read("out.pgm")).isEqualTo("P5\n2 1\n1023\n" + bytes(1, 3, 3, 255));
        apply("in.pgm", "out.png").succeeds();
        assertNear(samples("out.png"), 0, 16_528, 65_535);
    }

    @Test
    void aGifInAFolderIsWrittenAsPng() throws IOException {
        BufferedImage picture = new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_INDEXED);
        picture.setRGB(0, 0, 0xFFFF0000);
        ImageIO.write(
                picture,
                "gif",
                Files.createDirectory(folder.resolve("in")).resolve("a.gif").toFile());
        apply("in", "out", "box:size=3").succeeds();
        assertNear(samples("out/a.png"), 0, 170, 0, 0, 85, 0, 0);
        apply("in/a.gif", "out.gif").fails(1, "out.gif", "Write a .png file");
    }

    @Test
    void imagesGoThroughPipes() throws IOException {
        byte[] png = Files.readAllBytes(folder.resolve(fixture("ramp-16u-4-libpng.png")));
        write(
                "out.tif",
                run(png, false, "apply", "--device", "cpu", "-i", "-", "-o", "-", "--format", "tif")
                        .succeeds()
                        .text());
        assertThat(samples("out.tif")).isEqualTo(ramp("16u", 4));
        run(png, true, "apply", "--device", "cpu", "-i", "-", "-o", "-").fails(2, "terminal");
    }
}
