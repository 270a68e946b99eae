package filtersmith.cli.internal.steps;

import filtersmith.Filter;
import filtersmith.KernelFilter;
import filtersmith.MultiOutputFilter;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.processor.FilterProcessor;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one source file with the filter processor, in memory, along with the sources that it refers to. */
final class FilterCompiler {
    private static final List<String> OPTIONS = List.of("-g", "-implicit:class", "-Xprefer:source");
    private static final Pattern PACKAGE =
            Pattern.compile("(?m)^\\s*package\\s+([\\p{javaJavaIdentifierPart}.]+)\\s*;");

    private FilterCompiler() {}

    /** The compiler writes to {@code diagnostics} as it does to a terminal. */
    static CompiledFiles compile(Path source, PrintWriter diagnostics) throws IOException, URISyntaxException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager disk = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        try (MemoryOutput output = new MemoryOutput(new SourceFiles(disk))) {
            SourceFiles.Source file = new SourceFiles.Source(
                    disk.getJavaFileObjects(source).iterator().next());
            String code = SourceFiles.withoutComments(file.getCharContent(false));
            disk.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath());
            disk.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourceRoot(source, code));
            JavaCompiler.CompilationTask task = javac.getTask(diagnostics, output, null, OPTIONS, null, List.of(file));
            task.setProcessors(List.of(new FilterProcessor()));
            boolean succeeded = task.call();
            diagnostics.flush();
            if (!succeeded) {
                throw new Failure("It does not compile.");
            }
            return output.finish();
        }
    }

    /** Returns the top of the source tree, if the file lies in the folder that its package names. */
    private static List<Path> sourceRoot(Path source, String text) {
        Matcher declaration = PACKAGE.matcher(text);
        String[] folders = declaration.find() ? declaration.group(1).split("[.]", -1) : new String[0];
        Path root = source.toAbsolutePath().normalize().getParent();
        for (int i = folders.length - 1; i >= 0 && root != null; i--) {
            root = root.endsWith(folders[i]) ? root.getParent() : null;
        }
        return root == null ? List.of() : List.of(root);
    }

    /** Includes the runtime's own location, for launchers that load it from outside the class path. */
    private static List<Path> classPath() throws URISyntaxException {
        List<Path> entries = new ArrayList<>();
        entries.add(Path.of(
                Filter.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(Path.of(entry));
            }
        }
        return entries;
    }

    /** Returns the generated class of the filter that a source file stands for. */
    static Class<?> choose(Path source, List<Class<?>> classes) {
        List<Class<?>> filters = classes.stream()
                .filter(each ->
                        KernelFilter.class.isAssignableFrom(each) || MultiOutputFilter.class.isAssignableFrom(each))
                .filter(each -> each.getEnclosingClass() == null)
                .toList();
        if (filters.isEmpty()) {
            throw new Failure("It has no @Filter class.");
        }
        String expected = String.valueOf(source.getFileName()).replaceFirst("(?i)\\.java$", "Filter");
        return filters.stream()
                .filter(filter -> filters.size() == 1 || filter.getSimpleName().equals(expected))
                .findFirst()
                .orElseThrow(() -> new Failure("It has several @Filter classes. Name the file after the one to run."));
    }
}
