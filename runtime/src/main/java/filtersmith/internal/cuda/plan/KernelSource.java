package filtersmith.internal.cuda.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One compilation: templates, a filter's functors, and the glue that calls them. Equal sources give equal code. */
public final class KernelSource {
    private static final List<String> COMMON = List.of("java", "words", "images", "arguments", "reducers", "median");
    private static final Map<String, String> TEMPLATES = new ConcurrentHashMap<>();
    private static final Map<Supplier<InputStream>, String> FUNCTORS = Collections.synchronizedMap(new WeakHashMap<>());

    private final boolean knownSizes;
    private final List<String> templates;
    private final String functors;
    private final String glue;
    private final List<String> entries;

    KernelSource(Task task, boolean knownSizes, List<String> templates, String glue, List<String> entries) {
        this.knownSizes = knownSizes;
        this.templates = templates;
        this.glue = glue;
        this.entries = entries;
        String filter = task.binding().definition().name();
        functors = FUNCTORS.computeIfAbsent(task.binding().definition().cudaSource(), open -> read(open.get(), filter));
    }

    /** Returns the names of the kernels to launch. */
    public List<String> entries() {
        return entries;
    }

    public String text() {
        StringBuilder text = new StringBuilder(knownSizes ? "#define FS_KNOWN_SIZES\n" : "");
        for (List<String> names : List.of(COMMON, templates)) {
            for (String name : names) {
                text.append("#line 1 \"").append(name).append(".cuh\"\n");
                text.append(TEMPLATES.computeIfAbsent(name, KernelSource::readTemplate));
            }
        }
        text.append("#line 1 \"functors.cu\"\nnamespace user {\n").append(functors);
        return text.append("\n}\n#line 1 \"glue.cu\"\n").append(glue).toString();
    }

    private static String readTemplate(String name) {
        return read(KernelSource.class.getResourceAsStream("/filtersmith/internal/cuda/" + name + ".cuh"), name);
    }

    private static String read(@Nullable InputStream stream, String name) {
        if (stream == null) {
            throw new IllegalStateException("The CUDA source of " + name + " is not on the class path. Package the"
                    + " .cu and .cuh resources together with their classes.");
        }
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the CUDA source of " + name, e);
        }
    }

    /** The glue implies the templates and the entries. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KernelSource that
                && knownSizes == that.knownSizes
                && glue.equals(that.glue)
                && functors.equals(that.functors);
    }

    @Override
    public int hashCode() {
        return 31 * glue.hashCode() + functors.hashCode();
    }
}
