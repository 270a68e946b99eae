package filtersmith.cli.internal.steps;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.Suggestions;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the step that a name or path stands for. A file is compiled once, however often it is named. */
public final class Steps {
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "blur",
            "gaussian",
            "sharpen",
            "unsharp",
            "mean",
            "box",
            "max",
            "dilate",
            "min",
            "erode",
            "convolution",
            "convolve",
            "dilation",
            "dilate",
            "erosion",
            "erode",
            "otsu",
            "threshold");

    private static final List<StepKind> BUILT_INS = BuiltIns.all();

    private final PrintWriter diagnostics;
    private final Map<String, StepKind> compiled = new HashMap<>();
    private final Map<String, CompiledFiles> outputs;

    public Steps(PrintWriter diagnostics) {
        this(diagnostics, Map.of());
    }

    /** Takes what another process has {@linkplain #outputs compiled}, and then needs neither those sources nor a compiler. */
    public Steps(PrintWriter diagnostics, Map<String, CompiledFiles> outputs) {
        this.outputs = new HashMap<>(outputs);
        this.diagnostics = diagnostics;
    }

    /** Asks the module system, because a small runtime lacks even {@code javax.tools}. */
    public static boolean canCompile() {
        return ModuleLayer.boot().findModule("jdk.compiler").isPresent();
    }

    public StepKind find(StepText step) {
        if (step.isFile()) {
            return compiled.computeIfAbsent(step.name(), this::load);
        }
        List<String> names = BUILT_INS.stream().map(StepKind::name).toList();
        int index = names.indexOf(step.name().toLowerCase(Locale.ROOT).replace("-", ""));
        if (index < 0 && new File(step.name() + ".java").isFile()) {
            throw Failure.usage("There is no such step. Did you mean '" + step.name() + ".java'?");
        }
        if (index < 0) {
            throw Failure.usage("There is no such step."
                    + Suggestions.didYouMean(OTHER_NAMES.getOrDefault(step.name(), step.name()), names)
                    + " A step is the path of a .java file, or a name from 'filtersmith list'.");
        }
        return BUILT_INS.get(index);
    }

    /** Returns what the compiler has made of each file so far. */
    public Map<String, CompiledFiles> outputs() {
        return Map.copyOf(outputs);
    }

    private StepKind load(String name) {
        CompiledFiles files = outputs.computeIfAbsent(name, this::compile);
        return new StepKind(
                name,
                "Compiled on the spot.",
                Failure.about(name, () -> FilterCompiler.choose(Path.of(name), files.load())));
    }

    private CompiledFiles compile(String name) {
        Path file = Path.of(name);
        if (!Files.isRegularFile(file)) {
            throw new Failure("There is no such file.");
        }
        if (!canCompile()) {
            throw new Failure("This Java runtime has no compiler. Set JAVA_HOME to a JDK, 17 or later.");
        }
        return Failure.about(name, () -> FilterCompiler.compile(file, diagnostics));
    }
}
