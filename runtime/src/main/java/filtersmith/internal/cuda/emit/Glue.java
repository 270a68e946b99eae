package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.backend.Encoding;
import filtersmith.internal.cuda.schedule.InputKind;
import filtersmith.internal.cuda.schedule.PixelFormat;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.ValueKind;
import filtersmith.internal.graph.Alpha;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the C++ that joins a schedule to its functors. Statements may use {@code a} and {@code faults}. Stages and
 * inputs are given by their numbers in the task.
 */
final class Glue {
    /** A kernel starts with this, unless its statements have it at a later place, ahead of their first access. */
    static final String AWAIT = "  fs::awaitEarlierKernels();\n";

    final ArgumentLayout layout;
    private final Task task;
    private final KernelArguments arguments;
    private final List<InputKind> inputs = new ArrayList<>();
    private final List<List<ReducerText>> reducers = new ArrayList<>();
    private final Set<Integer> wholePixels = new HashSet<>();
    private final StringBuilder switches = new StringBuilder();
    private final StringBuilder kernels = new StringBuilder();
    private final List<String> entries = new ArrayList<>();

    Glue(Task task, boolean scheduleKnowsSizes) {
        // Cells in registers need their loops unrolled.
        boolean knownSizes = scheduleKnowsSizes || task.leadsInByPatches();
        this.task = task;
        arguments = new KernelArguments(task, knownSizes);
        layout = arguments.layout;
        if (knownSizes) {
            define("FS_KNOWN_SIZES");
        }
        if (task.stages().stream().anyMatch(stage -> stage.computedChannels() == 4)) {
            define("FS_FOUR_CHANNELS");
        }
        for (StageKind stage : task.stages()) {
            inputs.addAll(stage.inputs());
            reducers.add(stage.reductions().stream()
                    .map(kind -> new ReducerText(kind, reducers.size(), arguments))
                    .toList());
        }
    }

    /** Sets one of the templates' switches. */
    void define(String name) {
        switches.append("#define " + name + "\n");
    }

    /** Promises that an input's pixels are aligned. */
    void loadWholePixels(int input) {
        wholePixels.add(input);
    }

    ReducerText reducer(int stage, int index) {
        return reducers.get(stage).get(index);
    }

    /** Adds a kernel, named for profilers, and returns its index. */
    int addKernel(String role, int threads, String statements) {
        return addKernel(role, threads, 0, statements);
    }

    /** Adds one that leaves registers for this many blocks on a multiprocessor; 0 leaves that to the compiler. */
    int addKernel(String role, int threads, int blocks, String statements) {
        String bounds = threads + (blocks > 0 ? ", " + blocks : "");
        String filters = task.stages().stream().map(StageKind::name).collect(Collectors.joining("_"));
        String name = "fs_" + filters.replaceAll("[^A-Za-z0-9]", "_") + "_"
                + task.output().type().label() + task.output().layout() + "_" + role;
        kernels.append("\nextern \"C\" __global__ void __launch_bounds__(" + bounds + ") " + name
                + "(const __grid_constant__ fs::Parameter<Arguments> parameter) {\n"
                + (statements.contains(AWAIT) ? "" : AWAIT)
                + "  const Arguments& a = fs::argumentsIn<Arguments>(parameter);\n  fs::Faults faults{a.to.faults};\n"
                + statements + "}\n");
        entries.add(name);
        return entries.size() - 1;
    }

    /** Finishes the text. A program that {@code batches} is one kernel, which idles beyond its own grid. */
    CudaProgram program(List<String> templates, boolean batches, CudaProgram.Launches launches) {
        StringBuilder text = new StringBuilder();
        for (int output = 0; output < task.outputs().size(); output++) {
            int stage = task.outputs().get(output);
            List<Scalar> alphas = task.earlierAlphas(stage);
            String out = output(task.stages().get(stage), alphas == null ? List.of("void") : alphas);
            Encoding encoding = task.encoding();
            if (encoding != Encoding.PIXELS) {
                out = template("Encoded", out, encoding.isPlanar(), encoding.isHalf());
            }
            text.append("using " + outType(output) + " = " + out + ";\n");
        }
        for (int stage = 0, i = 0; stage < task.stages().size(); stage++) {
            for (InputKind input : task.stages().get(stage).inputs()) {
                PixelFormat format = input.format();
                Reach reach = input.reach();
                String stored = template("Format", format.sample(), format.channels(), format.halfSize());
                String type = stage > 0 && stage == task.scheduled()
                        ? template(task.leadsInByPatches() ? "Patched" : "Computed", stored, "struct LeadIn")
                        : wholePixels.contains(i) ? template("WholePixels", stored) : stored;
                String mask = arguments.isFixed(stage, input)
                        ? template("FixedMask", -reach.left(), -reach.up(), reach.width(), reach.height(), input.full())
                        : template("AnyMask", input.full());
                text.append("using In" + i + " = " + type + ";\nusing Mask" + i + " = " + mask + ";\n");
                i++;
            }
        }
        // This may still add arguments.
        String leadIn =
                task.leadsInByPatches() ? new PatchLeadInText(task, this).text() : task.scheduled() > 0 ? leadIn() : "";
        List<String> needed = task.leadsInByPatches()
                ? Stream.concat(PatchLeadInText.TEMPLATES.stream(), templates.stream())
                        .distinct()
                        .toList()
                : templates;
        text.append(layout.declaration()).append(leadIn).append(kernels);
        KernelSource source = KernelSource.of(task, arguments, switches.toString(), needed, text.toString(), entries);
        return new CudaProgram(
                source,
                arguments,
                task.stages().size(),
                batches && task.outputs().size() == 1,
                launches);
    }

    private String leadIn() {
        StringBuilder text = new StringBuilder("\nstruct LeadIn {\n template <class Place, class Sample>\n"
                + " static FS_DEVICE void compute(const fs::Picture& picture, Place place, Sample* samples) {\n"
                + argumentsAroundPicture());
        for (int i = 0; i < task.stages().get(0).inputs().size(); i++) {
            text.append("  " + template("RowPart", "In" + i, "Place", task.leadInMixesChannels()) + " part" + i
                    + "(a.in" + i + ", place);\n");
        }
        String statements = stage(0, input -> "part" + input + ".cells(i, channel)", i -> fromWindow(0, i));
        return text
                + "  FS_UNROLL for (int i = 0; i < Place::SAMPLES; i++) samples[i] = [&](int x, int y, int channel) {\n"
                + followedBy(statements, 1, task.scheduled(), this::cellsInMemory)
                + "  }(place.x(i), place.y, place.channel(i));\n }\n};\n";
    }

    /** Returns statements that declare {@code a} and {@code faults}, given the {@code picture} that a lead-in computes. */
    String argumentsAroundPicture() {
        int offset = arguments.picturesAt.get(task.firstInputOf(task.scheduled()));
        return "  const Arguments& a = " + template("argumentsAround", "Arguments", offset)
                + "(picture);\n  fs::Faults faults{a.to.faults};\n";
    }

    /** Returns the type of a stage's results, given the types that their alpha has had. */
    static String output(StageKind stage, List<?> alphas) {
        PixelFormat format = stage.output();
        return template(
                "Output",
                Stream.concat(Stream.of(format.sample(), format.channels(), stage.hasAlpha()), alphas.stream())
                        .toArray());
    }

    /** Returns the name of an output's type. */
    static String outType(int output) {
        return output == 0 ? "Out" : "Out" + output;
    }

    /** Returns an output's {@code fs::Target}. */
    static String target(int output) {
        return "a." + KernelArguments.targetName(output);
    }

    static String mask(int input) {
        return "Mask" + input + "{a.mask" + input + "}";
    }

    /** Returns statements that compute the sample at {@code x}, {@code y} and {@code channel} from memory alone. */
    String sampleFromMemory() {
        return sample(this::cellsInMemory, i -> fromWindow(task.scheduled(), i));
    }

    /** Returns the same, given the scheduled stage's reductions, and the cells of its inputs and later stored ones. */
    String sample(IntFunction<String> cells, IntFunction<String> reduction) {
        return followedBy(
                stage(task.scheduled(), cells, reduction),
                task.scheduled() + 1,
                task.stages().size(),
                cells);
    }

    /**
     * Takes the statements for one stage's sample, and returns those for the last of the stages that follow it.
     *
     * @param stored the cells of their inputs that lie in memory
     */
    String followedBy(String statements, int next, int end, IntFunction<String> stored) {
        StringBuilder text = new StringBuilder();
        boolean readsLeadIn = IntStream.range(task.firstInputOf(next), task.firstInputOf(end))
                .mapToObj(task::sourceOf)
                .anyMatch(source -> !source.stored() && source.number() < next - 1);
        for (int stage = 0; readsLeadIn && stage < next - 1; stage++) {
            text.append(asFunction(stage, fromEarlier(stage, this::cellsInMemory)));
        }
        String last = statements;
        for (int stage = next; stage < end; stage++) {
            text.append(asFunction(stage - 1, last));
            last = fromEarlier(stage, stored);
        }
        return text + last;
    }

    /** Returns statements that compute any stage's sample from stored images alone. */
    String sampleAlone(int stage) {
        StringBuilder text = new StringBuilder();
        for (int earlier = 0; earlier < stage; earlier++) {
            if (!task.stages().get(earlier).measures()) {
                text.append(asFunction(earlier, fromEarlier(earlier, this::cellsInMemory)));
            }
        }
        return text + fromEarlier(stage, this::cellsInMemory);
    }

    private static String asFunction(int stage, String statements) {
        return "    auto before" + (stage + 1) + " = [&](int x, int y, int channel) {\n" + statements + "    };\n";
    }

    /** Returns the statements for a stage's sample, which compute those that it reads of earlier stages. */
    private String fromEarlier(int stage, IntFunction<String> stored) {
        IntFunction<String> cells = input -> {
            Task.Source source = task.sourceOf(input);
            boolean allChannels = task.stages().get(stage).readsAllChannels(task.input(input));
            return source.stored()
                    ? stored.apply(input)
                    : template("StagedCells", "In" + input, "Mask" + input, allChannels) + "(a.in" + input + ", before"
                            + (source.number() + 1) + ", x, y, channel)";
        };
        return stage(stage, cells, i -> fromWindow(stage, i));
    }

    /**
     * Returns statements that call one stage's functor for the sample at {@code x}, {@code y} and {@code channel}.
     *
     * @param cells the cells of an input's window
     * @param reduction the result of a reduction, by its index
     */
    String stage(int number, IntFunction<String> cells, IntFunction<String> reduction) {
        StageKind stage = task.stages().get(number);
        StringBuilder text = new StringBuilder();
        List<String> call = new ArrayList<>(List.of("faults"));
        for (int i = task.firstInputOf(number); i < task.firstInputOf(number + 1); i++) {
            text.append("    auto in" + i + " = " + input(i, cells) + ";\n");
            call.add("in" + i);
        }
        call.addAll(values(number));
        call.add("jint(a.position" + number + ".x + x), jint(a.position" + number + ".y + y)");
        call.add("jint(channel)");
        IntStream.range(0, stage.kernel().reductions().size())
                .mapToObj(reduction)
                .forEach(call::add);
        call.addAll(divisors(number));
        for (int i = 0; i < stage.accumulators().size(); i++) {
            text.append("    auto into" + i + " = " + TallyKernels.name(task.firstAccumulatorOf(number) + i)
                    + ".at(spot);\n");
            call.add("into" + i);
        }
        String result = call(number, "", call) + (stage.kernel().channels() > 1 ? ".channel(channel)" : "");
        return text + handedOn(number, "in" + task.firstInputOf(number) + ".cells", result);
    }

    /** Returns a window or sampler for the sample at {@code x}, {@code y} and {@code channel}. */
    String input(int number, IntFunction<String> cells) {
        InputKind input = inputs.get(number);
        if (input.samplerBorder() == null) {
            return template("window", input.seen(), "In" + number, input.count()) + "(faults, " + mask(number) + ", "
                    + cells.apply(number) + ")";
        }
        String type = template("Sampler", input.seen(), "In" + number, input.samplerBorder());
        String fields = "{faults, a.in" + number + ", a.periods" + number + ", channel}";
        return input.fenced() ? template("Fenced", type) + "{" + fields + ", a.fence" + number + "}" : type + fields;
    }

    List<String> values(int stage) {
        List<String> values = new ArrayList<>();
        for (ValueKind kind : task.stages().get(stage).values()) {
            String value = arguments.values.get(stage).get(values.size());
            values.add(
                    kind instanceof ValueKind.Elements
                            ? "fs::Array<decltype(" + value + ")>{faults, " + value + "}"
                            : value);
        }
        return values;
    }

    List<String> divisors(int stage) {
        return arguments.divisors.get(stage);
    }

    String call(int stage, String templateArguments, List<String> operands) {
        return KernelSource.namespace(stage) + "::"
                + task.stages().get(stage).kernel().entry() + templateArguments + "("
                + String.join(",\n        ", operands) + ")";
    }

    /** Returns statements that return a stage's result: as its readers would find it in an image, if it has any. */
    String handedOn(int number, String firstCells, String result) {
        StageKind stage = task.stages().get(number);
        if (task.readersOf(number).isEmpty()) {
            return "    return " + result + ";\n";
        }
        boolean seesNanSigns = task.readersOf(number).stream()
                .anyMatch(
                        input -> task.stages().get(task.stageOf(input)).traits().seesNanSigns());
        String store = seesNanSigns ? "rounded" : "staged";
        return (stage.hasAlpha() ? "    if (channel == 3) return " + alpha(number, firstCells) + ";\n" : "")
                + "    return " + template(store, stage.output().sample()) + "(" + result + ");\n";
    }

    /** Returns the alpha of a stage's result, given the cells of its first window. */
    String alpha(int number, String cells) {
        StageKind stage = task.stages().get(number);
        Scalar from = stage.firstInput().format().sample();
        Scalar to = stage.output().sample();
        String mask = mask(task.firstInputOf(number));
        String read = cells + ".read(-" + mask + ".minDx(), -" + mask + ".minDy(), 3)";
        String carried = from == to ? read : template("rescaled", from, to) + "(" + read + ")";
        return template("Wide", to) + "(" + (stage.alpha() == Alpha.CARRIED ? carried : template("OPAQUE_ALPHA", to))
                + ")";
    }

    String cellsInMemory(int input) {
        InputKind kind = inputs.get(input);
        boolean near = arguments.knownSizes && kind.reach().isSmall() && !kind.computed();
        return inMemory(near ? "NearCells" : "FarCells", input);
    }

    /** Returns the cells of an input's window as one of the types that read them from its picture. */
    static String inMemory(String type, int input, Object... more) {
        Object[] parameters = Stream.concat(Stream.of("In" + input, "Mask" + input), Stream.of(more))
                .toArray();
        return template(type, parameters) + "(a.in" + input + ", " + mask(input) + ", x, y, channel)";
    }

    /** Returns one of a stage's reductions, as each sample computes it for itself. */
    String fromWindow(int stage, int index) {
        return fromWindow(stage, index, "", reducer(stage, index).kind.accumulator());
    }

    /** Returns the same in another type, with the arguments that make {@code in0} and its kin give a window. */
    String fromWindow(int stage, int index, String sample, Scalar accumulator) {
        ReducerText reducer = reducer(stage, index);
        int input = task.firstInputOf(stage) + reducer.kind.source().input();
        return template("reduceWindow", reducer.result()) + "(" + reducer.whole(accumulator) + ", in" + input + sample
                + ")";
    }
}
