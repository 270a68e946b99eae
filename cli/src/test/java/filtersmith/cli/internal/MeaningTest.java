package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What the steps make of alpha, bands, no-data and a white level. */
final class MeaningTest extends CommandTest {
    private void writeRow(String name, String type, int depth, int... samples) throws IOException {
        write(name, "P7\nWIDTH " + samples.length / depth + "\nHEIGHT 1\nDEPTH " + depth + "\nMAXVAL 255\nTUPLTYPE " + type + "\nENDHDR\n" + bytes(samples));
    }

    private void assertResult(String input, String arguments, double... expected) throws IOException {
        apply(input, "out.png", arguments.split(" ")).succeeds();
        assertNear(samples("out.png"), 0, expected);
    }

    @Test
    void transparentColoursStayOutOfAMean() throws IOException {
        writeRow("in.pam", "RGB_ALPHA", 4, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0);
        assertResult("in.pam", "box:size=3x1", 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 255, 0, 0, 0);
        assertResult("in.pam", "box:size=3x1 --alpha filter", 255, 255, 255, 255, 255, 255, 255, 170, 255, 255, 255, 85, 255, 0, 0, 0);
        assertResult("in.pam", "box:size=3x1 --alpha drop", 255, 255, 255, 255, 170, 170, 255, 85, 85, 255, 0, 0);
        assertResult("in.pam", "gray box:size=3x1", 255, 255, 255, 255, 255, 0, 76, 0);
        assertResult("in.pam", "gray box:size=3x1 --alpha filter", 255, 255, 255, 170, 255, 85, 76, 0);
    }

    @Test
    void grayIsWeightedByItsAlphaToo() throws IOException {
        writeRow("in.pam", "GRAYSCALE_ALPHA", 2, 200, 255, 100, 85, 0, 0);
        assertResult("in.pam", "box:size=3x1", 186, 255, 175, 85, 100, 0);
        assertResult("in.pam", "box:size=3x1 --alpha filter", 186, 198, 175, 113, 100, 28);
        assertResult("in.pam", "convert:to=16u", 200, 65535, 100, 85 * 257, 0, 0);
    }

    @Test
    void twelveBitsKeepTheirWhite() throws IOException {
        write("in.pgm", "P2 2 1 4095 100 4095");
        apply("in.pgm", "out.pgm", "threshold:level=2000").succeeds();
        assertThat(read("out.pgm")).isEqualTo("P5\n2 1\n4095\n" + bytes(0, 0, 15, 255));
        apply("in.pgm", "out.pgm", "convert:to=16u,scale=16.00366").succeeds();
        assertThat(read("out.pgm")).isEqualTo("P5\n2 1\n65535\n" + bytes(6, 64, 255, 255));

        apply("in.pgm", "out.bmp").fails(1, "convert:to=8u,scale=0.06227106");
        write("Sharpen.java", SHARPEN.replace(", PixelType.U16", ""));
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=0").fails(1, "convert:to=8u,scale=0.06227106");
        assertResult("in.pgm", "convert:to=8u,scale=0.06227106", 6, 255);
    }
}
