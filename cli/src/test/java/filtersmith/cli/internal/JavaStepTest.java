package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class JavaStepTest extends CommandTest {
    @BeforeEach
    void writeFiles() throws IOException {
        write("Sharpen.java", SHARPEN);
        write("in.pgm", "P2 3 1 255 30 60 30");
    }

    @Test
    void aFileIsCompiledAndRunInOrderWithBuiltIns() throws IOException {
        Outcome outcome = apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=0.5", "convert:offset=1")
                .succeeds();
        assertThat(outcome.err()).contains("Used cpu");
        assertNear(samples("out.png"), 0, 16, 91, 16);
        assertThat(names("")).containsExactly("Sharpen.java", "in.pgm", "out.png");
    }

    @Test
    void aFileMayComeFromAWindowsEditor() throws IOException {
        String marked = bytes(0xEF, 0xBB, 0xBF) + SHARPEN.replace("\n", "\r\n");
        String latin1 = "// Sch" + bytes(0xE4) + "rfe\n" + SHARPEN;
        for (String source : List.of(marked, latin1)) {
            write("Sharpen.java", source);
            apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1").succeeds();
            assertNear(samples("out.png"), 0, 0, 120, 0);
        }
    }

    @Test
    void theExtensionMayBeInCapitals() throws IOException {
        write("Loud.JAVA", SHARPEN.replace("final class Sharpen", "public class Loud"));
        apply("in.pgm", "out.png", path("Loud.JAVA") + ":amount=1").succeeds();
        assertNear(samples("out.png"), 0, 0, 120, 0);
    }

    @Test
    void anotherEncodingIsAnErrorWhereItMatters() throws IOException {
        String accented = SHARPEN.replace("return in", "return '\u00e9' - 233 + in");
        List<Charset> wrong = List.of(
                Charset.forName("windows-1252"),
                StandardCharsets.UTF_16,
                StandardCharsets.UTF_16LE,
                StandardCharsets.UTF_16BE);
        for (Charset charset : wrong) {
            String source = charset.name().startsWith("UTF") ? SHARPEN : accented;
            Files.writeString(folder.resolve("Sharpen.java"), source, charset);
            apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1").fails(1, "Sharpen.java", "UTF-8");
        }
        write("Sharpen.java", SHARPEN + "class Site { String url = \"http://caf\u00e9\"; }");
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1").fails(1, "UTF-8");
        Files.writeString(folder.resolve("Sharpen.java"), accented);
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1").succeeds();
        assertNear(samples("out.png"), 0, 0, 120, 0);
    }

    @Test
    void theOtherSourcesOfATreeAreReadAlike() throws IOException {
        write("Sharpen.java", SHARPEN.replace("return in", "return Limits.SIGN + in"));
        write("Limits.java", bytes(0xEF, 0xBB, 0xBF) + "class Limits { static final int SIGN = 2; } // \u00e9");
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1").succeeds();
        assertNear(samples("out.png"), 0, 2, 122, 2);
        write("Limits.java", "class Limits { static final int SIGN = '\u00e9'; }");
        Outcome outcome = apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).containsMatch("Limits.java.*UTF-8");
    }

    @Test
    void sourcePrintsCudaWithTheAuthorsNames() {
        assertThat(run("source", path("Sharpen.java")).succeeds().text()).contains("float around = ");
        assertThat(run("source", "row:weights=0.5/0.5").succeeds().text()).contains("FloatConvolution.java");
    }

    @Test
    void aFileMayStateItsSizeAndHaveSeveralOutputs() throws IOException {
        write("Pairs.java", """
                import filtersmith.*;

                @Filter
                class Pairs {
                    record Both(@Output int sum, @Output int gap) {}

                    @OutputSize
                    static Size size(Size in, int apart) {
                        return new Size(in.width() - apart, in.height());
                    }

                    @Kernel
                    static Both apply(IntSampler in, @X int x, @Y int y, int apart) {
                        return new Both(in.at(x, y) + in.at(x + apart, y), in.at(x + apart, y) - in.at(x, y));
                    }
                }
                """);
        String step = path("Pairs.java");
        apply("in.pgm", "out.png", step + ":apart=1,output=gap", "convert:offset=1")
                .succeeds();
        assertNear(samples("out.png"), 0, 31, 1);
        apply("in.pgm", "out.png", step + ":apart=1").fails(2, "Choose with output=gap|sum.");
        apply("in.pgm", "out.png", step + ":apart=3,output=sum").fails(1, "gives 0x1 for a 3x1 input");
    }

    @Test
    void parametersAndVariantsAreChecked() throws IOException {
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amuont=1").fails(2, "Did you mean 'amount'?");
        apply("in.pgm", "out.png", "sobel", path("Sharpen.java") + ":amount=1")
                .fails(1, "no variant for 16s C1", "convert:to=");
    }

    @Test
    void aCompileErrorNamesItsLine() throws IOException {
        write("Sharpen.java", SHARPEN.replace("return in", "System.out.println(around);\nreturn in"));
        Outcome outcome = apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=1");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("Sharpen.java:8: error");
    }

    @Test
    void aStepThatComputesAlphaReplacesTheInputs() throws IOException {
        write("Key.java", """
                package my.keys;
                import filtersmith.*;

                @Filter(layouts = Layout.C3)
                @Output(layout = Layout.C4)
                class Key {
                    @Kernel
                    static int apply(@Radius(0) IntWindow in, @Channel int channel) {
                        return channel == 3 ? 9 : in.at(0, 0, 0);
                    }
                }
                """);
        apply(fixture("ramp-16u-4-libpng.png"), "out.png", path("Key.java")).succeeds();
        assertNear(raster("out.png").getPixel(0, 0, (double[]) null), 0, 447, 447, 447, 9);
    }

    @Test
    void aWholePixelGivesAnOpaquePictureItsAlpha() throws IOException {
        write("Key.java", """
                import filtersmith.*;

                @Filter(layouts = Layout.C1)
                @Output(layout = Layout.AC4)
                class Key {
                    record Rgba(int red, int green, int blue, int alpha) {}

                    @Kernel
                    static Rgba apply(@Radius(0) IntWindow in) {
                        return new Rgba(1, 2, 3, 9);
                    }
                }
                """);
        apply("in.pgm", "out.png", path("Key.java")).succeeds();
        assertNear(raster("out.png").getPixel(0, 0, (double[]) null), 0, 1, 2, 3, 9);
    }

    @Test
    void aFileMayUseOthersOfItsSourceTree() throws IOException {
        Files.createDirectories(folder.resolve("my/filters"));
        write("my/Limits.java", "package my; public class Limits { public static final int CENTRE = 5; }");
        write("my/filters/Sharpen.java", "package my.filters;" + SHARPEN.replace("4 *", "my.Limits.CENTRE *"));
        apply("in.pgm", "out.png", path("my/filters/Sharpen.java") + ":amount=1")
                .succeeds();
        assertNear(samples("out.png"), 0, 30, 180, 30);
    }

    @Test
    void aKernelFaultIsOneLine() throws IOException {
        write("Sharpen.java", SHARPEN.replace("in.at(1, 0)", "in.at((int) amount, 0)"));
        apply("in.pgm", "out.png", path("Sharpen.java") + ":amount=5").fails(1, "Sharpen");
    }
}
