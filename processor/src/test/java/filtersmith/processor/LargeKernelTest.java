package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds kernels near javac's own limit against their methods, and their row loops against the JIT compiler's. */
class LargeKernelTest {
    /** HotSpot's HugeMethodLimit. */
    private static final int LARGEST_COMPILED = 8000;

    private static final List<Scene> SCENES = List.of(new Scene(9, 3, Scene.Placement.REGIONS, Border.MIRROR));

    /** Returns a text for each cell of a window, with its sample in place of # and its number in place of @. */
    private static String each(int radius, String text, String separator) {
        int side = 2 * radius + 1;
        return IntStream.range(0, side * side)
                .mapToObj(cell -> text.replace(
                                "#", "in.at(" + (cell % side - radius) + ", " + (cell / side - radius) + ")")
                        .replace("@", Integer.toString(cell)))
                .collect(Collectors.joining(separator));
    }

    static Stream<Named<String>> bodies() {
        return Stream.of(
                // javac itself overflows its stack on a sum that is not bracketed.
                Named.of(
                        "one sum of 41x41 terms",
                        "return (" + each(20, "@e-6f * #", " + ").replaceAll("(\\(20, \\d+\\)) \\+ ", "$1) + (")
                                + ");"),
                Named.of("41x41 tests", "float n = 0;" + each(20, "if (# > own) n += 0.1f;", "") + "return n;"),
                Named.of("early returns", each(12, "if (# > 252) return @;", "") + "return own;"),
                Named.of(
                        "a loop that pixels leave apart",
                        "float s = 0; for (int i = 0; i < own % 4; i++) {"
                                + each(10, "s += # * i; if (s > 9e4f) break; if (s == own) continue;", "")
                                + "} return s;"),
                Named.of(
                        "a shared loop with exits",
                        "float s = 0; for (int i = 0; i < 3; i++) {"
                                + each(8, "s += # * i; if (i * 200 == @) continue;", "") + "} return s;"),
                Named.of("an array", "float[] all = {" + each(12, "#", ", ") + "}; return all[(int) own];"),
                Named.of("a switch", "switch ((int) own) {" + each(10, "case @: return #;", "") + "} return 0;"));
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void everyMethodIsSmallEnoughToBeCompiled(String body) throws IOException {
        Build build = compare(
                "@Kernel static float apply(@Radius(20) FloatWindow in) { float own = in.at(0, 0); " + body + " }");

        assertThat(longestMethod(build, "large/LargeFilter$RowLoopOfFloats.class"))
                .isIn(Range.open(100, LARGEST_COMPILED));
    }

    @Test
    void helpersThatAreTooManyToInlineAreCalled() {
        String helpers = IntStream.range(1, 15)
                .mapToObj(level -> "static float h%1$d(float v) { float w = h%2$d(v) * 0.5f; return w + h%2$d(v - 1); }"
                        .formatted(level, level - 1))
                .collect(Collectors.joining());

        Build build = compare("@Kernel static float apply(@Radius(1) FloatWindow in) { return h14(in.at(1, 0)); }"
                + "static float h0(float v) { return v / 300; }" + helpers);

        assertThat(build.generated("large/LargeFilter.java")).doesNotContain("pass0");
    }

    private static Build compare(String members) {
        String header = "@Filter(types = U8, layouts = C3) @Output(type = F32) final class Large {";
        Build build =
                Build.of(Build.source("large.Large", header + members + "}")).assertClean();
        try (Device cpu = Device.cpu(1)) {
            assertThat(Backstage.compare(build.filter("large.Large"), cpu, 0, PixelType.U8, Layout.C3, SCENES))
                    .isEqualTo(1);
        }
        return build;
    }

    /** Returns the offset of the last instruction in the class's longest method. */
    private static int longestMethod(Build build, String path) throws IOException {
        Path file = Files.createTempFile("RowLoop", ".class");
        try (InputStream code = build.getResourceAsStream(path)) {
            Files.write(file, code.readAllBytes());
            StringWriter listing = new StringWriter();
            PrintWriter out = new PrintWriter(listing);
            ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", "-p", file.toString());
            return Pattern.compile("(?m)^ *(\\d+): [a-z]")
                    .matcher(listing.toString())
                    .results()
                    .mapToInt(instruction -> Integer.parseInt(instruction.group(1)))
                    .max()
                    .orElseThrow();
        } finally {
            Files.delete(file);
        }
    }
}
