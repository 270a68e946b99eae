package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The steps that move pictures and video. */
final class GeometryTest extends CommandTest {
    private void assertResult(String input, String steps, int width, double... expected) throws IOException {
        apply(input, "out.png", steps.split(" ")).succeeds();
        assertThat(raster("out.png").getWidth()).isEqualTo(width);
        assertNear(samples("out.png"), 0, expected);
    }

    private String video(String header, String frames, String steps) throws IOException {
        write("in.y4m", "YUV4MPEG2 " + header + "\n" + frames);
        apply("in.y4m", "out.y4m", steps.split(" ")).succeeds();
        return read("out.y4m").substring("YUV4MPEG2 ".length());
    }

    @Test
    void eachStepMovesAPicture() throws IOException {
        write("in.pgm", "P2 3 2 255 1 2 3 4 5 6");
        assertResult("in.pgm", "crop:x=1,y=1,size=2x1", 2, 5, 6);
        assertResult("in.pgm", "resize:size=1x2,method=area", 1, 2, 5);
        assertResult("in.pgm", "resize:size=1x2,antialias=false", 1, 2, 5);
        assertResult("in.pgm", "resize:fit=3x9", 3, 1, 2, 3, 4, 5, 6);
        assertResult("in.pgm", "letterbox:size=3x3,fill=9", 3, 1, 2, 3, 4, 5, 6, 9, 9, 9);
        apply("in.pgm", "out.png", "resize").fails(2, "size=WxH", "fit=WxH");
        assertResult("in.pgm", "flip:axis=x", 3, 3, 2, 1, 6, 5, 4);
        assertResult("in.pgm", "flip:axis=y transpose", 2, 4, 1, 5, 2, 6, 3);
        assertResult("in.pgm", "rotate:degrees=90", 2, 3, 6, 2, 5, 1, 4);
        assertResult("in.pgm", "pad:left=1", 4, 0, 1, 2, 3, 0, 4, 5, 6);
        assertResult("in.pgm", "pad:left=1 --border replicate", 4, 1, 1, 2, 3, 4, 4, 5, 6);
        assertResult("in.pgm", "affine:matrix=1/0/1/0/1/-1,size=3x1", 3, 0, 4, 5);
        assertResult("in.pgm", "perspective:from=1/0/2/0/2/1/1/1,to=0/0/1/0/1/1/0/1,size=2x2", 2, 2, 3, 5, 6);
        apply("in.pgm", "out.png", "crop:x=2,size=2x2").fails(1, "beyond the picture");
        apply("in.pgm", "out.png", "affine:matrix=1/2/0/2/4/0").fails(2, "singular");
        apply("in.pgm", "out.png", "rotate:degrees=NaN").fails(2, "finite");
        apply("in.pgm", "out.png", "crop:size=0x2").fails(2, "at least 1x1");
    }

    @Test
    void alphaMovesWithTheColours() throws IOException {
        String header = "P7\nWIDTH 2\nHEIGHT 1\nDEPTH %d\nMAXVAL 255\nTUPLTYPE %s_ALPHA\nENDHDR\n";
        write("gray.pam", header.formatted(2, "GRAYSCALE") + bytes(200, 255, 9, 0));
        write("rgb.pam", header.formatted(4, "RGB") + bytes(200, 200, 200, 255, 9, 9, 9, 0));
        for (String rule : List.of(" --alpha keep", " --alpha filter")) {
            assertResult("gray.pam", "flip:axis=x pad:right=1" + rule, 3, 9, 0, 200, 255, 0, 0);
            assertResult("gray.pam", "affine:matrix=1/0/0.5/0/1/0" + rule, 2, 200, 128, 200, 128);
            assertResult("rgb.pam", "affine:matrix=1/0/0.5/0/1/0" + rule, 2, 200, 200, 200, 128, 200, 200, 200, 128);
            assertResult("gray.pam", "resize:size=1x1" + rule, 1, 200, 128);
            assertResult("rgb.pam", "resize:size=1x1,method=area" + rule, 1, 200, 200, 200, 128);
            assertResult("rgb.pam", "gray rotate:degrees=90" + rule, 1, 9, 0, 200, 255);
            assertResult("rgb.pam", "rotate:degrees=90 gray" + rule, 1, 9, 0, 200, 255);
        }
        assertResult("gray.pam", "pad:left=1 --border constant:7", 3, 7, 255, 200, 255, 9, 0);
    }

    @Test
    void aVideoTakesItsNewSizeAndPixelShape() throws IOException {
        String frame = "FRAME\n" + bytes(1, 2, 3, 4, 5, 6);
        assertThat(video("W3 H2 F25:1 A16:15 Cmono", frame + frame, "rotate:degrees=90"))
                .isEqualTo("W2 H3 F25:1 A15:16 Cmono\n" + ("FRAME\n" + bytes(3, 6, 2, 5, 1, 4)).repeat(2));
        assertThat(video("W3 H2 A1:1 Cmono", "", "resize:size=9x2")).isEqualTo("W9 H2 A1:3 Cmono\n");
        assertThat(video("W3 H2 A4:3 Cmono", frame, "rotate:degrees=5,expand=false"))
                .startsWith("W3 H2 A0:0 ");
        apply("in.y4m", "out.y4m", "flip:axis=x", "--planes", "luma").fails(1, "as RGB");
    }

    @Test
    void chromaIsSampledAgainAtOddSizes() throws IOException {
        String frame = "FRAME\n" + bytes(100, 101, 102, 103, 104, 105, 106, 107, 110, 140, 120, 130);
        assertThat(video("W4 H2 C420jpeg", frame, "flip:axis=x"))
                .isEqualTo(
                        "W4 H2 C420jpeg\nFRAME\n" + bytes(103, 102, 101, 100, 107, 106, 105, 104, 140, 110, 130, 120));
        assertThat(video("W4 H2 C420jpeg", frame, "crop:x=1,size=3x1"))
                .isEqualTo("W3 H1 C420jpeg\nFRAME\n" + bytes(101, 102, 103, 125, 140, 125, 130));
    }

    @Test
    void coloursFollowTheMatrixThatPlayersAssume() throws IOException {
        String red = "FRAME\n" + bytes(63).repeat(1280) + bytes(102).repeat(1280)
                + bytes(240).repeat(1280);
        assertThat(video("W1280 H1 C444", red, "crop:size=1x1")).endsWith(bytes(82, 90, 240));
        assertThat(video("W1280 H1 C444", red, "crop:size=1x1 --matrix bt709")).endsWith(bytes(63, 102, 240));
    }

    /** The even rows show one moment, and the odd rows another. */
    @Test
    void fieldsStayApartAndInOrder() throws IOException {
        String frame = "FRAME\n" + bytes(10, 200, 20, 210, 30, 220);
        assertThat(video("W1 H6 It Cmono", frame, "crop:y=2,size=1x3"))
                .isEqualTo("W1 H3 It Cmono\nFRAME\n" + bytes(20, 210, 30));
        assertThat(video("W1 H6 It Cmono", frame, "crop:y=1,size=1x4"))
                .isEqualTo("W1 H4 Ib Cmono\nFRAME\n" + bytes(200, 20, 210, 30));
        assertThat(video("W1 H6 Im Cmono", frame.replace("FRAME", "FRAME Itii"), "flip:axis=y"))
                .isEqualTo("W1 H6 Im Cmono\nFRAME Ibii\n" + bytes(220, 30, 210, 20, 200, 10));
        assertThat(video("W2 H2 It Cmono", "FRAME\n" + bytes(10, 20, 200, 210), "transpose"))
                .isEqualTo("W2 H2 It Cmono\nFRAME\n" + bytes(10, 10, 210, 210));
    }
}
