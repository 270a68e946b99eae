package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.graph.Alpha;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Writes the C++ that joins a schedule to its functors. Statements may use {@code a} and {@code faults}. */
final class Glue {
    private final Task task;
    private final Arguments arguments;
    private final StringBuilder kernels = new StringBuilder();
    private final List<String> entries = new ArrayList<>();

    Glue(Task task, Arguments arguments) {
        this.task = task;
        this.arguments = arguments;
    }

    /** Adds a kernel, named for profilers, and returns its index. */
    int addKernel(String role, String launchBounds, String statements) {
        Format output = task.output();
        String filters = task.all().stream().map(Stage::name).collect(Collectors.joining("_"));
        String name = "fs_" + filters.replaceAll("[^A-Za-z0-9]", "_") + "_"
                + output.type().label() + output.layout() + "_" + role;
        kernels.append("\nextern \"C\" __global__ void __launch_bounds__(" + launchBounds + ") " + name
                + "(const __grid_constant__ fs::Parameter<Arguments> parameter) {\n  fs::awaitEarlierKernels();\n"
                + "  const Arguments& a = fs::argumentsIn<Arguments>(parameter);\n  fs::Faults faults{a.to.faults};\n"
                + statements + "}\n");
        entries.add(name);
        return entries.size() - 1;
    }

    KernelSource source(String... templates) {
        StringBuilder text = new StringBuilder("using Out = " + output(task.last(), alphaTypes()) + ";\n");
        boolean hasLeadIn = !task.leadIn().isEmpty();
        for (Stage stage : task.all()) {
            for (Task.Input input : stage.inputs()) {
                Format format = input.format();
                String type =
                        "fs::Format<" + format.sample() + ", " + format.channels() + ", " + format.halfSize() + ">";
                boolean computed = hasLeadIn && stage.number() == task.first().number();
                text.append("using In" + input.index() + " = "
                        + (computed ? "fs::Computed<" + type + ", struct LeadIn>" : type) + ";\n");
                text.append("using Mask" + input.index() + " = " + maskType(input) + ";\n");
            }
        }
        // This may still add arguments.
        String leadIn = hasLeadIn ? leadIn() : "";
        text.append(arguments.struct().declaration()).append(leadIn).append(kernels);
        return KernelSource.of(task, arguments.knownSizes(), List.of(templates), text.toString(), List.copyOf(entries));
    }

    private String leadIn() {
        List<Stage> stages = task.leadIn();
        Stage first = stages.get(0);
        Task.Input result = task.first().firstInput();
        StringBuilder text = new StringBuilder("\nstruct LeadIn {\n template <class Place, class Sample>\n"
                + " static FS_DEVICE void compute(const fs::Picture& picture, Place place, Sample* samples) {\n"
                + "  const Arguments& a = fs::argumentsAround<Arguments, " + Arguments.pictureAt(result.index())
                + ">(picture);\n  fs::Faults faults{a.to.faults};\n");
        for (Task.Input input : first.inputs()) {
            int i = input.index();
            text.append("  fs::RowPart<In" + i + ", Place, " + task.leadInMixesChannels() + "> part" + i + "(a.in" + i
                    + ", place);\n");
        }
        String statements = stage(
                first,
                input -> "part" + input.index() + ".cells(i, channel)",
                i -> reductionFromWindow(first.reducers().get(i)));
        return text
                + "  FS_UNROLL for (int i = 0; i < Place::SAMPLES; i++) samples[i] = [&](int x, int y, int channel) {\n"
                + followedBy(statements, stages.subList(1, stages.size()))
                + "  }(place.x(i), place.y, place.channel(i));\n }\n};\n";
    }

    String alphaTypes() {
        List<Format> earlier = task.earlierAlphas();
        return earlier == null
                ? ", void"
                : earlier.stream().map(format -> ", " + format.sample()).collect(Collectors.joining());
    }

    /** Returns the alpha of a stage's result, given the cells of its first window. */
    static String alpha(Stage stage, String cells) {
        Format from = stage.firstInput().format();
        Format to = stage.output();
        String mask = "Mask" + stage.firstInput().index() + "{a.mask"
                + stage.firstInput().index() + "}";
        String read = cells + ".read(-" + mask + ".minDx(), -" + mask + ".minDy(), 3)";
        String alpha = stage.alpha() != Alpha.CARRIED
                ? String.valueOf(to.type().opaque())
                : from.type() == to.type()
                        ? read
                        : "fs::rescaled<" + from.sample() + ", " + to.sample() + ">(" + read + ")";
        return "fs::Wide<" + to.sample() + ">(" + alpha + ")";
    }

    static String output(Stage stage, String alphaTypes) {
        Format format = stage.output();
        return "fs::Output<" + format.sample() + ", " + format.channels() + ", " + stage.hasAlpha() + alphaTypes + ">";
    }

    private String maskType(Task.Input input) {
        Mask mask = input.mask();
        return arguments.isFixed(input)
                ? "fs::FixedMask<" + -mask.anchorX() + ", " + -mask.anchorY() + ", " + mask.width() + ", "
                        + mask.height() + ", " + input.full() + ">"
                : "fs::AnyMask<" + input.full() + ">";
    }

    static String mask(Task.Input input) {
        return "Mask" + input.index() + "{a.mask" + input.index() + "}";
    }

    /** Returns statements that compute the sample at {@code x}, {@code y} and {@code channel} from memory alone. */
    String sampleFromMemory() {
        return sample(i -> reductionFromWindow(task.reducers().get(i)));
    }

    /** Returns the same, given the result of each of the first stage's reductions by its index. */
    String sample(IntFunction<String> reduction) {
        return followedBy(stage(task.first(), this::cellsInMemory, reduction), task.followers());
    }

    /** Takes the statements for one stage's sample, and returns those for the last of its followers. */
    private String followedBy(String first, List<Stage> followers) {
        String statements = first;
        StringBuilder earlier = new StringBuilder();
        for (Stage stage : followers) {
            String name = "before" + stage.number();
            earlier.append("    auto " + name + " = [&](int x, int y, int channel) {\n" + statements + "    };\n");
            statements = stage(
                    stage,
                    input -> "fs::StagedCells<In" + input.index() + ", Mask" + input.index() + ", "
                            + stage.readsAllChannels() + ">(a.in" + input.index() + ", " + name + ", x, y, channel)",
                    i -> reductionFromWindow(stage.reducers().get(i)));
        }
        return earlier + statements;
    }

    /**
     * Returns statements that call one stage's functor for the sample at {@code x}, {@code y} and {@code channel}.
     *
     * @param cells the cells of a window
     * @param reduction the result of a reduction, by its index
     */
    String stage(Stage stage, Function<Task.Input, String> cells, IntFunction<String> reduction) {
        StringBuilder text = new StringBuilder();
        List<String> call = new ArrayList<>(List.of("faults"));
        for (Task.Input input : stage.inputs()) {
            int i = input.index();
            String types = input.seen() + ", In" + i;
            String object = input.sampler()
                    ? "fs::Sampler<" + types + ">{faults, a.in" + i + ", channel}"
                    : "fs::window<" + types + ", " + new Reciprocal(input.mask().count()).kind() + ">(faults, "
                            + mask(input) + ", " + cells.apply(input) + ")";
            text.append("    auto in" + i + " = " + object + ";\n");
            call.add("in" + i);
        }
        call.addAll(arguments.values(stage));
        String position = "a.position" + stage.number();
        call.add("jint(" + position + ".x + x), jint(" + position + ".y + y)");
        call.add("jint(channel)");
        for (int i = 0; i < stage.reducers().size(); i++) {
            call.add(reduction.apply(i));
        }
        call.addAll(arguments.divisors(stage));
        String result = KernelSource.namespace(stage.number()) + "::"
                + stage.kernel().entry() + "(" + String.join(",\n        ", call) + ")";
        return text + (stage.number() == task.last().number() ? "    return " + result + ";\n" : handOn(stage, result));
    }

    /** Returns statements that give the next stage what it would read from an image of this stage's results. */
    private String handOn(Stage stage, String result) {
        String type = stage.output().sample();
        String alpha = alpha(stage, "in" + stage.firstInput().index() + ".cells");
        boolean seesNanSigns =
                KernelSource.functorsOf(task.all().get(stage.number() + 1)).contains("copySign");
        return (stage.hasAlpha() ? "    if (channel == 3) return " + alpha + ";\n" : "") + "    return fs::"
                + (seesNanSigns ? "rounded" : "staged") + "<" + type + ">(" + result + ");\n";
    }

    private String cellsInMemory(Task.Input input) {
        int index = input.index();
        boolean near = arguments.knownSizes() && input.small() && !input.computed();
        return "fs::" + (near ? "NearCells" : "FarCells") + "<In" + index + ", Mask" + index + ">(a.in" + index + ", "
                + mask(input) + ", x, y, channel)";
    }

    String reductionFromWindow(Reducer reducer) {
        return "fs::reduceWindow<" + reducer.result() + ">(" + reducer.whole(arguments, false) + ", in"
                + reducer.input().index() + ")";
    }
}
