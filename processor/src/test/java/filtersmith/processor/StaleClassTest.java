package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kernel is edited, and rebuilt by a javac that skips the processor. */
class StaleClassTest {
    private static final String SOURCE = """
            import filtersmith.*;
            @Filter final class Edited {
                static final EditedFilter EARLY = EditedFilter.of(2);
                private static final int[] WEIGHTS = {1, 2, 1};
                static int limited(int n) { return n > 100 ? 100 : n; }
                @Kernel static long ints(@Radius(x = 1) IntWindow in, int gain) {
                    return in.convolve(WEIGHTS) / 4 + gain * limited(in.at(1, 0));
                }
                record Three(float a, float b, float c) {}
                @Kernel static Three colours(@Radius(x = 1) FloatWindow in, int gain) {
                    return new Three(1, 2, in.at(0, 0, 2));
                }
                @Kernel static float floats(@Radius(x = 1) FloatWindow in, int gain) {
                    return in.max() * 0.5f + in.sum();
                }
            }
            """;
    private static final String PLAIN = SOURCE.replaceFirst(".*EARLY.*", "");

    private static final String MEASURING = """
            import filtersmith.*;
            @Filter(types = PixelType.U8, layouts = Layout.C1) final class Edited {
                static EditedFilter.Result<Image> last() { return null; }
                @Kernel static void add(@Radius(0) IntWindow in, int gain, Max peak, @Bins(16) Counts tones) {
                    peak.add(gain * in.at(0, 0));
                    tones.add(in.at(0, 0) / 16);
                }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            / 4        # / 5
            {1, 2, 1}  # {2, 1, 1}
            n > 100 ?  # n > 200 ?
            at(1, 0)   # at(2, 0)
            in.max()   # in.min()
            0.5f       # 0.501f
            0, 0, 2    # 0, 0, 1
            int gain   # long gain
            """)
    void anEditIsRefusedAtFirstUse(String before, String after) throws Exception {
        String edited = PLAIN.replace(before, after);
        compile(PLAIN, true);
        compile(edited, false);

        assertThat(assertThrows(InvocationTargetException.class, this::create))
                .hasCauseThat()
                .hasMessageThat()
                .matches("EditedFilter is older than Edited: .*Rebuild .*-proc:full\\.");
    }

    @Test
    void aRebuildThatChangesNoPixelIsAccepted() throws Exception {
        compile(PLAIN, true);
        compile("\n\n" + PLAIN.replace("n > 100 ? 100 : n", "Math.min(n, 100)"), false);

        assertThat(create().toString()).startsWith("Edited(gain=3");
    }

    @Test
    void aFilterMayBeMadeBeforeItsClassHasItsTables() throws Exception {
        compile(SOURCE, true);

        assertThat(create().toString()).startsWith("Edited(gain=3");
    }

    @ParameterizedTest
    @CsvSource({"gain *, gain +, 'peak'", "/ 16, / 32, 'tones'"})
    void anEditOfAMeasurementIsRefused(String before, String after, String accumulator) throws Exception {
        compile(MEASURING, true);
        assertThat(create().toString()).startsWith("Edited(gain=3");
        compile(MEASURING.replace(before, after), false);
        assertThat(assertThrows(InvocationTargetException.class, this::create))
                .hasCauseThat()
                .hasMessageThat()
                .matches("EditedFilter is older than Edited: it measures .*" + accumulator + ".*");
    }

    @Test
    void classesOfResultsAreGeneratedAgainBesideThoseOfTheLastBuild() throws Exception {
        String source = MEASURING + """
                @Filter(types = PixelType.U8, layouts = Layout.C1) final class Both {
                    static BothFilter.Outputs<Image, Image> last() { return null; }
                    record Pair(@Output int first, @Output int second) {}
                    @Kernel static Pair apply(@Radius(0) IntWindow in) { return new Pair(1, in.at(0, 0)); }
                }
                """;
        compile(source, true);
        Files.delete(folder.resolve("EditedFilter.java"));
        Files.delete(folder.resolve("BothFilter.java"));
        compile(source, true);
    }

    private Object create() throws ReflectiveOperationException, IOException {
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            return loader.loadClass("EditedFilter").getMethod("of", int.class).invoke(null, 3);
        }
    }

    private void compile(String source, boolean withProcessor) throws IOException {
        Path file = Files.writeString(folder.resolve("Edited.java"), source);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        String[] arguments = {
            withProcessor ? "-implicit:none" : "-proc:none",
            "-processor",
            FilterProcessor.class.getName(),
            "-cp",
            folder + File.pathSeparator + System.getProperty("java.class.path"),
            "-d",
            folder.toString(),
            file.toString()
        };
        int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments);
        assertWithMessage(log.toString(Charset.defaultCharset())).that(status).isEqualTo(0);
    }
}
