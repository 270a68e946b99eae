package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.google.testing.compile.JavaFileObjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorTest {
    private static final Pattern MARK = Pattern.compile("// (\\w+): (.*?)(?= //|$)");

    /** Each file marks the errors that it must give, with their tags and some of their words. It may give no others. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "InBodies",
                "InDeclarations",
                "InEnums",
                "InLibraries",
                "InMeasurements",
                "InRecords",
                "InResamplings",
                "InResults"
            })
    void oneBuildReportsEveryMistakeAtItsLine(String name) {
        String text = Build.resource("mistakes/" + name + ".java");
        Build build = Build.of(
                JavaFileObjects.forSourceString("mistakes." + name, text),
                Build.source("mistakes.Elsewhere", "class Elsewhere { static int helper(int n) { return n; } }"),
                Build.source(
                        "mistakes.Shared",
                        "@KernelLibrary class Shared { static void clear(int[] a) { a[0] = 0; }"
                                + " static int right(IntWindow in) { return in.at(1, 0); } }"),
                Build.source("mistakes.Far", "record Far(int a) {}"));
        List<String> reported = new ArrayList<>();
        build.errors().forEach(each -> reported.add(each.getLineNumber() + " " + each.getMessage(Locale.ROOT)));

        List<String> missing = new ArrayList<>();
        List<String> lines = text.lines().toList();
        for (int line = 1; line <= lines.size(); line++) {
            for (var mark : MARK.matcher(lines.get(line - 1)).results().toList()) {
                String start = line + " [" + mark.group(1) + "] ";
                reported.stream()
                        .filter(each -> each.startsWith(start) && each.contains(mark.group(2)))
                        .findFirst()
                        .ifPresentOrElse(reported::remove, () -> missing.add(start + mark.group(2)));
            }
        }

        assertWithMessage("unexpected errors, with these missing: %s", missing)
                .that(reported)
                .isEmpty();
        assertThat(missing).isEmpty();
    }

    @Test
    void halfWrittenSourceGivesOnlyDiagnostics() {
        assertAll(Build.resource("mistakes/half-written.txt").lines().map(source -> () -> {
            List<String> messages = Build.of(Build.source("A", source)).messages();

            assertWithMessage(source).that(messages).isNotEmpty();
            assertWithMessage(source).that(messages.toString()).doesNotContain("[ProcessorBug]");
        }));
    }

    @Test
    void anErrorPointsAtTheExpression() {
        Build build = Build.of(Build.source("Wide", """
                @Filter class Wide {
                  @Kernel static int apply(@Radius(x = 1) IntWindow in) {
                    return in.at(1, 0) + in.at(0, 1);
                  }
                }
                """));

        Diagnostic<?> error = build.errors().get(0);
        assertThat(List.of(error.getLineNumber(), error.getColumnNumber())).isEqualTo(List.of(3L, 35L));
        assertThat(build.messages())
                .containsExactly("[KernelRadius] The offset 1 lies outside the window in, which reaches 0 up and down."
                        + " Use a smaller offset or a larger @Radius.");
    }

    @Test
    void aMisspeltAccumulatorIsNotBlamedOnTheKernelsResult() {
        Build build = Build.of(Build.source(
                "Area", "@Filter class Area { @Kernel static void add(IntWindow in, Cuont area) { area.add(); } }"));
        assertThat(build.messages().toString()).contains("Cuont");
        assertThat(build.messages().toString()).doesNotContain("[KernelSignature]");
    }

    @Test
    void aMistakeInAFilterIsNotBlamedOnItsUsers() {
        Build build = Build.of(Build.source("a.Noisy", """
                        @Filter class Noisy {
                          @Kernel static int apply(@Radius(0) IntWindow in, int n) { return (int) Math.random(); }
                          @Factory static NoisyFilter of() { return NoisyFilter.create(1); }
                        }
                        """), Build.source("b.User", """
                        import a.NoisyFilter;
                        class User { NoisyFilter filter = NoisyFilter.of().withBorder(Border.WRAP); }
                        """));

        assertThat(build.messages()).hasSize(1);
        assertThat(build.messages().get(0)).startsWith("[KernelCall]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int a; return a;",
                "if (in.max() > 0) return 1;",
                "return 1; return 2;",
                "int a = 1; int a = 2; return a;",
                "final int a = in.max(); a++; return a;",
                "switch (in.max()) { case 1: case 1: } return 0;",
                "return switch (in.max()) { case 1 -> 2; };"
            })
    void whatJavacRejectsIsReportedOnceInTheAuthorsFile(String body) {
        Build build = Build.of(Build.source(
                "Broken", "@Filter class Broken { @Kernel static int apply(IntWindow in) { " + body + " } }"));

        assertThat(build.errors().stream()
                        .map(each -> each.getSource().getName())
                        .toList())
                .containsExactly("Broken.java");
    }
}
