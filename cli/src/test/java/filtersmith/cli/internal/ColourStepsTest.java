package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image8uC3;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The colour steps on files, and users' filters that take enums, records and libraries. */
final class ColourStepsTest extends CommandTest {
    /** Names sRGB as its colour space, in bytes 36 and 37. */
    private static final byte[] EXIF = HexFormat.of()
            .parseHex("4d4d002a00000008" + "0001" + "87690004000000010000001a" + "00000000" + "0001"
                    + "a00100030000000100010000" + "00000000");

    private Metadata metadataOf(String name) throws IOException {
        try (Device device = Device.cpu();
                Page page = ImageFiles.read(folder.resolve(name), device)) {
            return page.metadata();
        }
    }

    @Test
    void aProfileStaysOnlyIfTheColourSpaceDoes() throws IOException {
        try (Device device = Device.cpu()) {
            Metadata metadata = Metadata.NONE
                    .withProfile(ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData())
                    .withExif(EXIF);
            ImageFiles.write(
                    Page.of(List.of(Image8uC3.from(new byte[] {0, 0, -1}, 1, 1, device)), null, metadata),
                    folder.resolve("in.png"));
        }

        assertThat(apply("in.png", "hsv.png", "hsv").succeeds().err()).contains("outdate the colour profile");
        apply("in.png", "same.png", "linear", "hsv", "box:size=3", "fromhsv", "fromlinear")
                .succeeds();

        assertNear(samples("hsv.png"), 0, 171, 255, 255);
        assertThat(metadataOf("hsv.png").profile()).isEmpty();
        assertThat(ByteBuffer.wrap(metadataOf("hsv.png").exif().orElseThrow()).getChar(36))
                .isEqualTo(0xFFFF);
        assertThat(metadataOf("same.png").profile()).isPresent();
        assertThat(ByteBuffer.wrap(metadataOf("same.png").exif().orElseThrow()).getChar(36))
                .isEqualTo(1);
    }

    @Test
    void aFilesOwnWhiteIsWhite() throws IOException {
        write("in.ppm", "P3 1 1 4095 4095 4095 4095");
        apply("in.ppm", "lab.png", "lab").succeeds();
        assertNear(samples("lab.png"), 0, 65535, 32896, 32896);

        write("in.pgm", "P2 2 1 4095 0 4095");
        apply("in.pgm", "map.png", "colourmap:colours=000010/ff8000").succeeds();
        assertNear(samples("map.png"), 0, 0, 0, 16, 255, 128, 0);
        apply("in.pgm", "lut.tif", "lut:table=4095/0", "convert:to=32f").succeeds();
        assertNear(samples("lut.tif"), 0, 4095, 0);
    }

    @Test
    void premultiplyingKeepsAlpha() throws IOException {
        write(
                "in.pam",
                "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n" + bytes(255, 100, 0, 51));
        apply("in.pam", "out.png", "premultiply").succeeds();
        assertNear(samples("out.png"), 0, 51, 20, 0, 51);
    }

    @Test
    void aUsersFilterTakesEnumsAndRecordsAndUsesLibraries() throws IOException {
        write("in.pgm", "P2 2 1 255 10 200");
        write("Own.java", """
                @filtersmith.KernelLibrary class Own {
                    enum Way { UP, DOWN }
                    record Span(int low, int high) {}
                    static int moved(int n, Way way) { return way == Way.UP ? n + 1 : n - 1; }
                }
                """);
        write("Nudge.java", """
                import filtersmith.*;
                @Filter class Nudge {
                    @Kernel static int apply(@Radius(0) IntWindow in, Own.Way way, Own.Span span) {
                        return filtersmith.library.Limits.clamp(Own.moved(in.at(0, 0), way), span.low(), span.high());
                    }
                }
                """);
        apply("in.pgm", "out.png", path("Nudge.java") + ":way=down,span=5/100").succeeds();
        assertNear(samples("out.png"), 0, 9, 100);
        apply("in.pgm", "bad.png", path("Nudge.java") + ":way=up,span=5").fails(2, "<low>/<high>");
    }
}
