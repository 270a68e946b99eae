package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FilterCheck;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A filter uses a library that uses another, and each is compiled by itself. */
final class LibraryTest {
    private static final String BASE = """
            package base;
            @filtersmith.KernelLibrary
            public final class Base {
                private static final int RARE = 123456;
                private static final int[] STEPS = {1, 10, 100};
                public static final int[] WEIGHTS = {1, 2, 1};
                public static final Pair UNIT = new Pair(1, 1);

                public enum Side { LEFT, RIGHT }

                public record Pair(int first, int second) {
                    public int on(Side side) { return side == Side.LEFT ? first : second; }
                }

                public static int step(int n) { return n == RARE ? 0 : STEPS[n % 3]; }
                public static int step(float n) { return -1; }
                public static int unused() { return 7; }
            }
            """;
    private static final String MIDDLE = """
            package middle;
            import static base.Base.step;
            import base.Base;
            import filtersmith.*;
            public final class Outer {
                private static final int[] STEPS = {5};

                @KernelLibrary
                public static final class Middle {
                    public static Base.Pair around(IntWindow window) {
                        int before = step(window.at(-1, 0));
                        return new Base.Pair(before, step(window.at(1, 0)) + STEPS[0]);
                    }
                }
            }
            """;
    private static final String USER = """
            package user;
            import base.Base;
            import filtersmith.*;
            import middle.Outer.Middle;
            @Filter(types = PixelType.U8, layouts = Layout.C1)
            final class User {
                @Kernel static long apply(@Radius(x = 1) IntWindow in, Base.Side side, Base.Pair gains, Size size) {
                    return Middle.around(in).on(side) * gains.on(side) + in.convolve(Base.WEIGHTS)
                            + Base.UNIT.first() * size.width();
                }

                @Factory static UserFilter of() {
                    return UserFilter.create(Base.Side.RIGHT, new Base.Pair(0, 2), new Size(3, 1));
                }
            }
            """;

    @TempDir
    static Path folder;

    private static Path base;
    private static Path middle;
    private static Path user;

    @BeforeAll
    static void compileOneByOne() throws IOException {
        base = jarOf(compile("Base", BASE, List.of()));
        middle = compile("Outer", MIDDLE, List.of(base));
        user = compile("User", USER, List.of(base, middle));
    }

    @Test
    void theFilterGivesWhatTheLibrariesSay() throws Exception {
        try (URLClassLoader loader = loader(base);
                Device device = Device.cpu()) {
            ImageFilter filter = filter(loader);
            Image in = Image8uC1.from(new byte[] {0, 1, 2}, 3, 1, device);

            assertThat(((Image8uC1) filter.run(in)).toArray()).isEqualTo(new byte[] {34, (byte) 217, (byte) 220});
            FilterCheck.matchesReference(filter, device);
        }
    }

    @Test
    void cudaNamesTheLibrariesLines() throws IOException {
        String cuda = Files.readString(user.resolve("user/User.cu"));

        assertThat(cuda).containsMatch("#line 15 \"Base.java\"\n.*step\\(");
        assertThat(cuda).containsMatch("#line 11 \"Outer.java\"\n.* before");
        assertThat(cuda).contains("#line 7 \"User.java\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            123456      # 123457      # Base.RARE
            ? 0 :       # ? 1 :       # Base.step
            LEFT, RIGHT # RIGHT, LEFT # Base.Side
            """)
    void aChangeIsRefusedEvenIfNoPixelShowsIt(String before, String after, String member) throws Exception {
        try (URLClassLoader loader = loader(compile("Base", BASE.replace(before, after), List.of()))) {
            assertThat(assertThrows(LinkageError.class, () -> filter(loader)))
                    .hasMessageThat()
                    .startsWith("UserFilter was generated with another version of " + member + ". Recompile");
        }
    }

    @Test
    void commentsAndUnusedHelpersMayChange() throws Exception {
        String edited = BASE.replace("return 7;", "return 8;").replace("n == RARE", "n\n  == /* hardly */ RARE");
        try (URLClassLoader loader = loader(compile("Base", edited, List.of()))) {
            assertThat(filter(loader).toString()).startsWith("User(side=RIGHT, gains.first=0");
        }
    }

    @Test
    void aTableThatWasWrittenToIsRefused() throws Exception {
        try (URLClassLoader loader = loader(base)) {
            ((int[]) loader.loadClass("base.Base").getField("WEIGHTS").get(null))[0]++;

            assertThat(assertThrows(InvocationTargetException.class, () -> filter(loader)))
                    .hasCauseThat()
                    .hasMessageThat()
                    .startsWith("The table Base.WEIGHTS no longer holds");
        }
    }

    @Test
    void aLibraryWithoutItsSourceSaysWhatToDo() throws IOException {
        Path bare = compile("Base", BASE, List.of());
        Files.delete(bare.resolve("base/Base.kernels"));

        assertThat(assertThrows(IllegalStateException.class, () -> compile("Outer", MIDDLE, List.of(bare))))
                .hasMessageThat()
                .containsMatch("Outer.java:\\d+: .*\\[KernelLibrary] .*Base.kernels .*Compile it with the filtersmith");
    }

    @Test
    void librariesMayLieOnTheModulePath() throws IOException {
        Path named =
                compile("Outer", MIDDLE, List.of(base), "module middle { requires transitive base; exports middle; }");
        Path out = compile("User", USER, List.of(base, named), "module user { requires middle; }");

        assertThat(Files.readString(out.resolve("user/User.cu")))
                .isEqualTo(Files.readString(user.resolve("user/User.cu")));
    }

    private static URLClassLoader loader(Path baseClasses) throws IOException {
        return new URLClassLoader(
                new URL[] {
                    baseClasses.toUri().toURL(),
                    middle.toUri().toURL(),
                    user.toUri().toURL()
                },
                LibraryTest.class.getClassLoader());
    }

    private static ImageFilter filter(ClassLoader loader) throws ReflectiveOperationException {
        return (ImageFilter)
                Class.forName("user.UserFilter", true, loader).getMethod("of").invoke(null);
    }

    private static Path jarOf(Path classes) {
        Path jar = folder.resolve("base.jar");
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static Path compile(String name, String source, List<Path> libraries) throws IOException {
        return compile(name, source, libraries, "");
    }

    private static Path compile(String name, String source, List<Path> libraries, String module) throws IOException {
        Path sources = Files.createTempDirectory(folder, "sources");
        Path out = Files.createTempDirectory(folder, "classes");
        String runtime = Build.locationOf(Filter.class) + File.pathSeparator + Build.locationOf(NullMarked.class);
        String path = libraries.stream().map(each -> File.pathSeparator + each).collect(Collectors.joining());
        List<String> arguments =
                new ArrayList<>(List.of("-d", out.toString(), "-cp", runtime + (module.isEmpty() ? path : "")));
        if (!module.isEmpty()) {
            arguments.addAll(
                    List.of("-p", path.substring(1), "--add-reads=middle=ALL-UNNAMED", "--add-reads=user=ALL-UNNAMED"));
        }
        List<Path> files = new ArrayList<>(List.of(Files.writeString(sources.resolve(name + ".java"), source)));
        if (!module.isEmpty()) {
            files.add(Files.writeString(sources.resolve("module-info.java"), module));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task =
                    javac.getTask(log, disk, null, arguments, null, disk.getJavaFileObjectsFromPaths(files));
            task.setProcessors(List.of(new FilterProcessor()));
            if (!task.call()) {
                throw new IllegalStateException(log.toString());
            }
        }
        return out;
    }
}
