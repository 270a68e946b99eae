package filtersmith.cli.internal.steps;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.tools.JavaFileObject.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The classes and resources of one compilation, by their paths. A process loads them once, however many copies of this it is sent, so
 * that their kernels are compiled once too.
 */
public record CompiledFiles(UUID id, Map<String, byte[]> files) implements Serializable {
    private static final Map<UUID, SoftReference<ClassLoader>> LOADERS = new HashMap<>();

    /** Returns every class, not yet initialised. */
    List<Class<?>> load() throws ClassNotFoundException {
        ClassLoader loader = loader();
        List<Class<?>> classes = new ArrayList<>();
        for (String path : files.keySet()) {
            if (path.endsWith(Kind.CLASS.extension)) {
                classes.add(loader.loadClass(path.replaceFirst("\\.class$", "").replace('/', '.')));
            }
        }
        return classes;
    }

    private ClassLoader loader() {
        synchronized (LOADERS) {
            LOADERS.values().removeIf(held -> held.refersTo(null));
            ClassLoader loader =
                    Optional.ofNullable(LOADERS.get(id)).map(SoftReference::get).orElseGet(() -> new Loader(files));
            LOADERS.put(id, new SoftReference<>(loader));
            return loader;
        }
    }

    /** Looks in memory first, so that an edited copy of a built-in filter is not hidden by the original. */
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> files;

        Loader(Map<String, byte[]> files) {
            super(CompiledFiles.class.getClassLoader());
            this.files = files;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = files.get(name.replace('.', '/') + Kind.CLASS.extension);
            if (code == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }

        @Override
        public @Nullable InputStream getResourceAsStream(String name) {
            byte[] content = files.get(name);
            return content == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(content);
        }
    }
}
