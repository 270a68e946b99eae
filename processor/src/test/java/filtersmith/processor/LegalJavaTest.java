package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.JavaFileObjects;
import filtersmith.Device;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** Wherever a filter stands, and however it is spelt, its generated code compiles without a warning. */
class LegalJavaTest {
    private static String adding(String className, String term) {
        return "@filtersmith.Filter(types = U8, layouts = C1) class " + className
                + " { @filtersmith.Kernel static int apply(@Radius(0) IntWindow in) { return in.at(0, 0) + " + term
                + "; } }";
    }

    private static int onPixelThree(ImageFilter filter) {
        try (Device device = Device.cpu(1)) {
            return ((Image8uC1) filter.run(Image8uC1.from(new byte[] {3}, 1, 1, device))).toArray()[0];
        }
    }

    @Test
    void filtersOfOneNameInThreePackagesStayApart() {
        Build build = Build.of(
                        Build.source("a.Same", adding("Same", "1")),
                        Build.source("b.Same", adding("Same", "2")),
                        Build.source("Same", adding("Same", "3")))
                .assertClean();

        assertThat(onPixelThree(build.filter("a.Same"))).isEqualTo(4);
        assertThat(onPixelThree(build.filter("b.Same"))).isEqualTo(5);
        assertThat(onPixelThree(build.filter("Same"))).isEqualTo(6);
        assertThat(build.generated("a/Same.cu")).contains("+ 1;");
        assertThat(build.generated("b/Same.cu")).contains("+ 2;");
    }

    @Test
    void aFilterMayHaveTheNameOfAClassThatGeneratedCodeUses() {
        List<String> names = List.of(("Object Override SuppressWarnings Math Float List Row RowLoop Pin Named Contract"
                        + " Border Mask Layout PixelType Image Image8uC1 Generated Tables DEFINITION RowLoopOfInts"
                        + " inputs x $ Größe")
                .split(" ", -1));
        for (String prefix : List.of("", "names.")) {
            List<JavaFileObject> sources = new ArrayList<>();
            names.forEach(name -> sources.add(Build.source(prefix + name, adding(name, "java.lang.Math.abs(-1)"))));

            Build build = Build.of(sources).assertClean();

            names.forEach(name ->
                    assertThat(onPixelThree(build.filter(prefix + name))).isEqualTo(4));
        }
    }

    @Test
    void aFilterMayShareAnotherClassesFile() {
        Build build =
                Build.of(Build.source("Main", "public class Main { private Main() {} } " + adding("Second", "1")));

        assertThat(onPixelThree(build.assertClean().filter("Second"))).isEqualTo(4);
    }

    /** Asking javac about a tree inside a body would attribute main too early, and crash it. */
    @Test
    void theFilesOwnCodeMayUseTheClassThatIsNotYetGenerated() {
        Build build = Build.of(Build.source("Early", """
                @Filter(types = U8, layouts = C1) class Early {
                  static final int ONE = 1;
                  private static final int[] TABLE = {ONE};
                  static final EarlyFilter SHARED = EarlyFilter.of();
                  static final Object ANONYMOUS = new Object() { final EarlyFilter inner = SHARED; };
                  @Kernel static int apply(@Radius(0) IntWindow in) { var v = in.at(0, 0); return Math.abs(v) + TABLE[0]; }
                  public static void main(String[] args) {
                    var filter = EarlyFilter.of();
                    for (var each : java.util.List.of(filter.withBorder(Border.WRAP))) System.out.println(each);
                  }
                }
                """));

        assertThat(onPixelThree(build.assertClean().filter("Early"))).isEqualTo(4);
    }

    @Test
    void namesResolveAsInJava() {
        Build build = Build.of(
                Build.source("other.Limits", """
                        public interface Limits { int A = 1, B = 100; interface Inner { short C = A * 2; } }
                        """),
                Build.source("other.Exact", "public interface Exact { int B = 4; }"),
                Build.source(
                        "own.Base",
                        "class Base { static final int D = 8, E = 100; private static final int A = 100; }"),
                Build.source("own.Scopes", """
                        import static other.Limits.*;
                        import static other.Exact.B;
                        import static java.lang.Math.*;
                        class Scopes {
                          static final int E = 100;
                          static int max(int a, int b) { return a + b; }
                          @Filter(types = U8, layouts = C1) static class Resolved extends Base {
                            static final int E = 16;
                            @Kernel static int apply(@Radius(0) IntWindow in) {
                              int Limits = max(A, B);
                              return Limits + Inner.C + Resolved.D + E + min(in.at(0, 0), other.Limits.B);
                            }
                          }
                        }
                        """));

        assertThat(onPixelThree(build.assertClean().filter("own.Resolved"))).isEqualTo(1 + 4 + 2 + 8 + 16 + 3);
    }

    @Test
    void theLocaleChangesNothing() {
        JavaFileObject source =
                JavaFileObjects.forSourceString("samples.Bodies", Build.resource("samples/Bodies.java"));
        Build expected = Samples.BUILD;
        Locale before = Locale.getDefault();
        try {
            // Turkish has a dotless i and a decimal comma; the extension asks for Arabic digits.
            Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
            Build actual = Build.of(source);
            for (String file : List.of("Helpers.cu", "HelpersFilter.java", "Tables.cu", "TablesFilter.java")) {
                assertThat(actual.generated("samples/" + file)).isEqualTo(expected.generated("samples/" + file));
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aFileNameStaysAStringInCuda() {
        JavaFileObject source = JavaFileObjects.forSourceString(
                "größe", "import filtersmith.*; @Filter class Q { @Kernel static int k(IntWindow in) { return 1; } }");

        assertThat(Build.of(source).assertClean().generated("Q.cu")).contains("\"gr\\303\\266\\303\\237e.java\"");
    }

    @Test
    void anExpressionMayBeAsLongAsJavacAllows() {
        String terms = "in.at(0, 0) - in.at(0, 0) + ".repeat(400) + "1";

        assertThat(onPixelThree(Build.of(Build.source("Lengthy", adding("Lengthy", terms)))
                        .assertClean()
                        .filter("Lengthy")))
                .isEqualTo(4);
    }

    @Test
    void hugeConstantLoopsAreNotUnrolled() {
        Build build =
                Assertions.assertTimeoutPreemptively(Duration.ofMinutes(2), () -> Build.of(Build.source("Huge", """
                @Filter class Huge {
                  @Kernel static int apply(IntWindow in) {
                    int n = 0;
                    for (int i = 0; i < 2000; i++) for (int j = 0; j < 2000; j++) for (int k = 0; k < 2000; k++) n++;
                    return n;
                  }
                }
                """)));

        assertThat(build.generated("Huge.cu")).doesNotContain("FS_UNROLL for (jint i");
    }
}
