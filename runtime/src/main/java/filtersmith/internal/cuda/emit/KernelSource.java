package filtersmith.internal.cuda.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.internal.backend.Encoding;
import filtersmith.internal.cuda.schedule.Task;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One compilation: templates, the filters' functors, the glue that calls them, and the checks of every offset that Java
 * writes. Equal sources give equal code.
 *
 * @param entries the names of the kernels to launch
 */
public record KernelSource(
        String switches,
        List<String> templates,
        List<String> functors,
        String glue,
        String checks,
        List<String> entries) {
    private static final List<String> COMMON =
            List.of("java", "float_math", "words", "images", "arguments", "samplers", "reducers", "median");
    private static final List<String> FUSION = List.of("fusion", "lead_in");
    private static final Map<String, String> TEMPLATES = new ConcurrentHashMap<>();
    private static final Map<Supplier<InputStream>, String> FUNCTORS = Collections.synchronizedMap(new WeakHashMap<>());

    static KernelSource of(
            Task task,
            KernelArguments arguments,
            String switches,
            List<String> templates,
            String glue,
            List<String> entries) {
        List<String> functors = task.stages().stream()
                .map(stage -> FUNCTORS.computeIfAbsent(stage.cudaSource(), open -> read(open.get(), stage.name())))
                .toList();
        List<String> all = task.encoding() == Encoding.PIXELS
                ? templates
                : Stream.concat(templates.stream(), Stream.of("tensors")).toList();
        return new KernelSource(switches, all, functors, glue, arguments.layout.checks(), List.copyOf(entries));
    }

    static String namespace(int stage) {
        return stage == 0 ? "user" : "user" + stage;
    }

    /** Returns the same kernel for many calls in one launch, each of which has this many inputs. */
    KernelSource forBatches(int inputs, String imageChecks) {
        String moreChecks = imageChecks + "FS_FIELD(Arguments, in" + (inputs - 1) + ", fs::inputAt(" + (inputs - 1)
                + "), sizeof(fs::Picture));\n";
        return new KernelSource(
                switches + "#define FS_BATCH_INPUTS " + inputs + "\n",
                templates,
                functors,
                glue,
                checks + moreChecks,
                entries);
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
            int first = functors.indexOf(functors.get(stage));
            String body = first < stage ? " = " + namespace(first) + ";" : " {\n" + functors.get(stage) + "\n}";
            text.append("#line 1 \"functors.cu\"\nnamespace " + namespace(stage) + body + "\n");
        }
        return text + "#line 1 \"glue.cu\"\n" + glue + "#line 1 \"checks.cu\"\n" + checks;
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

    /** Every launch asks for it, and the glue names all the rest. */
    @Override
    public int hashCode() {
        return glue.hashCode();
    }
}
