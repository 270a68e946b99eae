package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Resolution;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class SeveralInputsTest extends CommandTest {
    private static final String CLIP = "YUV4MPEG2 W2 H1 F25:1 Cmono\n";

    @BeforeEach
    void writeInputs() throws IOException {
        write("a.pgm", "P2 2 1 255 50 60");
        write("b.pgm", "P2 2 1 255 5 70");
        write("rgb.ppm", "P3 2 1 255 10 20 30 80 90 100");
        write(
                "logo.pam",
                "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n" + bytes(160, 51));
        write("two.y4m", CLIP + "FRAME\n" + bytes(10, 80) + "FRAME\n" + bytes(20, 90));
        write("three.y4m", read("two.y4m") + "FRAME\n" + bytes(30, 100));
    }

    private Outcome both(String first, String second, String output, String... more) {
        return apply(
                first,
                output,
                Stream.concat(Stream.of("-i", path(second)), Stream.of(more)).toArray(String[]::new));
    }

    private void assertResult(String first, String second, String step, double... expected) throws IOException {
        both(first, second, "out.png", step.split(" ")).succeeds();
        assertNear(samples("out.png"), 0, expected);
    }

    private void writeMap(String name, Metadata metadata, float... row) throws IOException {
        try (Device device = Device.cpu(1)) {
            ByteBuffer bytes = ByteBuffer.allocate(4 * row.length);
            bytes.asFloatBuffer().put(row);
            Image image = Image.allocate(PixelType.F32, Layout.C1, row.length, 1, device);
            image.copyFrom(bytes);
            ImageFiles.write(Page.of(image).with(metadata), folder.resolve(name));
        }
    }

    private Metadata metadata(String name) throws IOException {
        try (Device device = Device.cpu(1)) {
            return ImageFiles.read(folder.resolve(name), device).metadata();
        }
    }

    @Test
    void theFirstStepTakesThemAll() throws IOException {
        assertResult("a.pgm", "b.pgm", "subtract", 45, 0);
        assertResult("a.pgm", "b.pgm", "difference flip:axis=x", 10, 45);
        assertResult("rgb.ppm", "b.pgm", "subtract", 5, 15, 25, 10, 20, 30);
        assertResult("b.pgm", "rgb.ppm", "maximum", 10, 20, 30, 80, 90, 100);
        assertResult("a.pgm", "b.pgm", "composite:x=1", 50, 5);
        assertResult("rgb.ppm", "logo.pam", "composite:x=1", 10, 20, 30, 96, 104, 112);
        assertResult("logo.pam", "b.pgm", "composite:x=-1", 70, 70, 70, 255);
    }

    @Test
    void aUsersFilterAndARemapTakeThemToo() throws IOException {
        write("Mix.java", """
                import filtersmith.*;
                @Filter final class Mix {
                    @Kernel static float apply(@Radius(0) FloatWindow a,
                            @Radius(0) @Input(type = PixelType.F32, layout = Layout.C1) FloatWindow gain) {
                        return a.at(0, 0) * gain.at(0, 0);
                    }
                }""");
        writeMap("x.tif", Metadata.NONE, 1, 0.5f);
        writeMap("y.tif", Metadata.NONE, 0, 0);
        assertResult("rgb.ppm", "x.tif", path("Mix.java"), 10, 20, 30, 40, 45, 50);
        assertResult("a.pgm", "x.tif", "-i " + path("y.tif") + " remap", 60, 55);
        assertResult("logo.pam", "x.tif", "-i " + path("y.tif") + " remap", 0, 0, 160, 26);
    }

    @Test
    void theFirstGivesTheMetadataAndAlphaAndEachItsNoData() throws IOException {
        Resolution printed = new Resolution(300, 300, Resolution.Unit.INCH);
        writeMap("a.tif", Metadata.NONE.withNoData(-9999.0).withResolution(printed), -9999, 0, 5, 8);
        writeMap("b.tif", Metadata.NONE.withNoData(0.0), 1, 2, 0, -9999);
        writeMap("c.tif", Metadata.NONE, 1, 2, 0, 8);
        both("a.tif", "b.tif", "out.tif", "subtract").succeeds();
        assertNear(samples("out.tif"), 0, -9999, -2, -9999, 10_007);
        assertThat(metadata("out.tif").resolution()).hasValue(printed);
        both("c.tif", "a.tif", "out.tif", "subtract").succeeds();
        assertNear(samples("out.tif"), 0, -9999, 2, -5, 0);
        assertThat(metadata("out.tif").noData()).hasValue(-9999);
        assertThat(metadata("out.tif").resolution()).isEmpty();

        assertThat(both("logo.pam", "logo.pam", "out.png", "add").succeeds().err())
                .contains("alpha of input 2");
        assertNear(samples("out.png"), 0, 255, 51);
    }

    @Test
    void onePageGoesWithAllAndOthersGoInStep() throws IOException {
        both("two.y4m", "b.pgm", "out.y4m", "subtract").succeeds();
        assertThat(read("out.y4m")).isEqualTo(CLIP + "FRAME\n" + bytes(5, 10) + "FRAME\n" + bytes(15, 20));
        apply("two.y4m", "two.tif").succeeds();
        both("two.tif", "two.y4m", "out.tif", "add").succeeds();
        assertNear(samples(pages("out.tif").get(1)), 0, 40, 180);
        assertResult("three.y4m", "two.tif", "--frame 2 add", 40, 180);
        both("three.y4m", "two.tif", "no.y4m", "add").fails(1, "two.tif", "only 2");
        both("two.y4m", "three.y4m", "no.y4m", "add").fails(1, "three.y4m", "more pages or frames");
        both("a.pgm", "two.tif", "no.tif", "add").fails(1, "two.tif", "more pages or frames");
        assertThat(names("")).containsNoneOf("no.y4m", "no.tif");
    }

    @Test
    void foldersPairByName() throws IOException {
        for (String name : List.of("in", "darks")) {
            Files.createDirectory(folder.resolve(name));
        }
        write("in/1.pgm", read("a.pgm"));
        write("in/2.pgm", read("b.pgm"));
        write("darks/1.pgm", read("b.pgm"));
        both("in", "b.pgm", "all", "subtract", "--format", "png").succeeds();
        assertNear(samples("all/2.png"), 0, 0, 0);
        Outcome paired = both("in", "darks", "paired", "subtract", "--format", "png");
        assertThat(paired.status()).isEqualTo(1);
        assertThat(paired.err()).contains("2.pgm: There is no such file");
        assertNear(samples("paired/1.png"), 0, 45, 0);
        both("in", "darks", "darks", "subtract").fails(1, "also the output");
        both("a.pgm", "darks", "out.png", "subtract").fails(2, "first input must be one too");
    }

    @Test
    void onlyTheFirstCanBeReplaced() throws IOException {
        String before = read("b.pgm");
        Files.createSymbolicLink(folder.resolve("link.pgm"), folder.resolve("b.pgm"));
        both("a.pgm", "b.pgm", "b.pgm", "subtract").fails(1, "Nothing was changed");
        both("a.pgm", "b.pgm", "link.pgm", "subtract").fails(1, "Nothing was changed");
        assertThat(read("b.pgm")).isEqualTo(before);
        both("a.pgm", "b.pgm", "a.pgm", "subtract").succeeds();
        assertThat(read("a.pgm")).endsWith(bytes(45, 0));
    }

    @Test
    void inputsThatDoNotGoTogetherAreRefused() throws IOException {
        write("deep.pgm", "P2 2 1 65535 5 70");
        both("a.pgm", "deep.pgm", "out.png", "subtract").fails(1, "Input 2 is 16u", "needs 8u");
        both("a.pgm", "logo.pam", "out.png", "subtract").fails(1, "Input 2 is 1x1", "first is 2x1");
        both("a.pgm", "b.pgm", "out.png").fails(2, "first step");
        both("a.pgm", "b.pgm", "out.png", "box:size=3").fails(2, "takes one image, but gets 2");
        both("a.pgm", "b.pgm", "out.png", "add", "add").fails(2, "Only the first step");
        apply("a.pgm", "out.png", "subtract").fails(2, "Give -i once for each");
        both("two.y4m", "b.pgm", "out.y4m", "add", "--planes", "luma").fails(2, "--planes");
        run("apply", "-i", "-", "-i", "-", "-o", path("out.png"), "add").fails(2, "Only one input");
    }
}
