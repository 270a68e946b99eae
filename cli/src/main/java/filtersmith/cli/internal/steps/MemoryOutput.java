package filtersmith.cli.internal.steps;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** Keeps what the compiler and the processor write in memory, and loads classes and resources from there. */
final class MemoryOutput extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, MemoryFile> files = new TreeMap<>();

    MemoryOutput(JavaFileManager input) {
        super(input);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className, Kind kind, FileObject sibling) {
        return file(className.replace('.', '/') + kind.extension, kind);
    }

    @Override
    public FileObject getFileForOutput(Location location, String packageName, String name, FileObject sibling) {
        return file(packageName.isEmpty() ? name : packageName.replace('.', '/') + "/" + name, Kind.OTHER);
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.toUri().equals(b.toUri());
    }

    /** Returns every compiled class, not yet initialised. */
    List<Class<?>> load() throws ClassNotFoundException {
        ClassLoader loader = new Loader(files);
        List<Class<?>> classes = new ArrayList<>();
        for (String path : files.keySet()) {
            if (path.endsWith(Kind.CLASS.extension)) {
                classes.add(loader.loadClass(path.replaceFirst("\\.class$", "").replace('/', '.')));
            }
        }
        return classes;
    }

    private MemoryFile file(String path, Kind kind) {
        try {
            URI uri = new URI("memory", null, "/" + path, null);
            return files.computeIfAbsent(path, unused -> new MemoryFile(uri, kind));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static final class MemoryFile extends SimpleJavaFileObject {
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();

        MemoryFile(URI uri, Kind kind) {
            super(uri, kind);
        }

        @Override
        public OutputStream openOutputStream() {
            content.reset();
            return content;
        }

        @Override
        public Writer openWriter() {
            return new OutputStreamWriter(openOutputStream(), StandardCharsets.UTF_8);
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(content.toByteArray());
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return content.toString(StandardCharsets.UTF_8);
        }
    }

    /** Looks in memory first, so that an edited copy of a built-in filter is not hidden by the original. */
    private static final class Loader extends ClassLoader {
        private final Map<String, MemoryFile> files;

        Loader(Map<String, MemoryFile> files) {
            super(MemoryOutput.class.getClassLoader());
            this.files = files;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            MemoryFile file = files.get(name.replace('.', '/') + Kind.CLASS.extension);
            if (file == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file.content.toByteArray(), 0, file.content.size());
        }

        @Override
        public @Nullable InputStream getResourceAsStream(String name) {
            MemoryFile file = files.get(name);
            return file == null ? super.getResourceAsStream(name) : file.openInputStream();
        }
    }
}
