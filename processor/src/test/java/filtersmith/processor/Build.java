package filtersmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import filtersmith.Filter;
import filtersmith.ImageFilter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.NullMarked;

/** One run of javac with the processor, in memory, and the classes that came of it. */
public final class Build extends ClassLoader {
    private static final String IMPORTS =
            "import filtersmith.*; import static filtersmith.Layout.*; import static filtersmith.PixelType.*; ";

    private final Compilation compilation;

    private Build(Compilation compilation) {
        super(Build.class.getClassLoader());
        this.compilation = compilation;
    }

    public static Build of(JavaFileObject... sources) {
        return of(List.of(sources));
    }

    public static Build of(List<JavaFileObject> sources) {
        return with(List.of(new FilterProcessor()), sources);
    }

    static Build with(List<Processor> processors, List<JavaFileObject> sources) {
        return new Build(Compiler.javac()
                .withProcessors(processors)
                .withOptions("-Xlint:all", "-Xmaxerrs", "10000", "-Xmaxwarns", "10000")
                .withClasspath(List.of(locationOf(Filter.class), locationOf(NullMarked.class)))
                .compile(sources));
    }

    /** Returns a file that sees the runtime's names. Its lines keep their numbers. */
    public static JavaFileObject source(String className, String text) {
        int dot = className.lastIndexOf('.');
        String header = dot < 0 ? "" : "package " + className.substring(0, dot) + "; ";
        return JavaFileObjects.forSourceString(className, header + IMPORTS + text);
    }

    /** Returns a test resource of this package. */
    static String resource(String path) {
        try {
            return Resources.toString(Resources.getResource(Build.class, path), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static File locationOf(Class<?> type) {
        try {
            return new File(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<Diagnostic<? extends JavaFileObject>> errors() {
        return compilation.errors();
    }

    /** Fails on any error, and on any warning but those about the author's own code. */
    public Build assertClean() {
        String found = compilation.diagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR
                        || each.getSource() == null
                        || compilation.generatedSourceFiles().stream()
                                .anyMatch(file ->
                                        file.toUri().equals(each.getSource().toUri())))
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
        if (!found.isEmpty()) {
            throw new AssertionError(found);
        }
        return this;
    }

    /** Returns the text of each error, in javac's order. */
    public List<String> messages() {
        return errors().stream().map(each -> each.getMessage(Locale.ROOT)).toList();
    }

    /** Calls the generated {@code of} that takes this many arguments. */
    public ImageFilter filter(String className, Object... arguments) {
        return (ImageFilter) call(className + "Filter", "of", arguments);
    }

    /** Calls a static method, and lets through what that throws. */
    public Object call(String className, String name, Object... arguments) {
        try {
            Method method = Arrays.stream(loadClass(className).getDeclaredMethods())
                    .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(className + "." + name));
            method.setAccessible(true);
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns a generated {@code .java} or {@code .cu} file. */
    public String generated(String path) {
        StandardLocation location =
                path.endsWith(".java") ? StandardLocation.SOURCE_OUTPUT : StandardLocation.CLASS_OUTPUT;
        return new String(bytes(compilation.generatedFile(location, path).orElseThrow()), UTF_8);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code =
                bytes(output(name.replace('.', '/') + ".class").orElseThrow(() -> new ClassNotFoundException(name)));
        return defineClass(name, code, 0, code.length);
    }

    @Override
    public InputStream getResourceAsStream(String path) {
        return output(path).map(Build::open).orElseGet(() -> super.getResourceAsStream(path));
    }

    private Optional<JavaFileObject> output(String path) {
        return compilation.generatedFile(StandardLocation.CLASS_OUTPUT, path);
    }

    private static byte[] bytes(JavaFileObject file) {
        try (InputStream stream = open(file)) {
            return stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(JavaFileObject file) {
        try {
            return file.openInputStream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
