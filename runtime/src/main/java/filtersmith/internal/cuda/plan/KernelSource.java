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

/** One compilation: templates, the filters' functors, and the glue that calls them. Equal sources give equal code. */
public final class KernelSource {
    private static final List<String> COMMON = List.of("java", "words", "images", "arguments", "reducers", "median");
    private static final List<String> FUSION = List.of("fusion", "lead_in");
    private static final Map<String, String> TEMPLATES = new ConcurrentHashMap<>();
    private static final Map<Supplier<InputStream>, String> FUNCTORS = Collections.synchronizedMap(new WeakHashMap<>());

    private final String switches;
    private final List<String> templates;
    private final List<String> functors;
    private final String glue;
    private final List<String> entries;

    private KernelSource(
            String switches, List<String> templates, List<String> functors, String glue, List<String> entries) {
        this.switches = switches;
        this.templates = templates;
        this.functors = functors;
        this.glue = glue;
        this.entries = entries;
    }

    static KernelSource of(Task task, boolean knownSizes, List<String> templates, String glue, List<String> entries) {
        List<String> functors =
                task.all().stream().map(KernelSource::functorsOf).toList();
        return new KernelSource(knownSizes ? "#define FS_KNOWN_SIZES\n" : "", templates, functors, glue, entries);
    }

    static String functorsOf(Stage stage) {
        return FUNCTORS.computeIfAbsent(
                stage.binding().definition().cudaSource(), open -> read(open.get(), stage.name()));
    }

    static String namespace(int stage) {
        return stage == 0 ? "user" : "user" + stage;
    }

    /** Returns the same kernel for many images in one launch. */
    KernelSource forBatches() {
        return new KernelSource(switches + "#define FS_BATCH\n", templates, functors, glue, entries);
    }

    /** Returns the names of the kernels to launch. */
    public List<String> entries() {
        return entries;
    }

    public String text() {
        StringBuilder text = new StringBuilder(switches);
        for (List<String> names : List.of(COMMON, templates, functors.size() > 1 ? FUSION : List.<String>of())) {
            for (String name : names) {
                text.append("#line 1 \"").append(name).append(".cuh\"\n");
                text.append(TEMPLATES.computeIfAbsent(name, KernelSource::readTemplate));
            }
        }
        for (int stage = 0; stage < functors.size(); stage++) {
            text.append(
                    "#line 1 \"functors.cu\"\nnamespace " + namespace(stage) + " {\n" + functors.get(stage) + "\n}\n");
        }
        return text.append("#line 1 \"glue.cu\"\n").append(glue).toString();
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
                && switches.equals(that.switches)
                && glue.equals(that.glue)
                && functors.equals(that.functors);
    }

    @Override
    public int hashCode() {
        return 31 * glue.hashCode() + functors.hashCode();
    }
}
