package filtersmith.internal.cuda.plan;

import filtersmith.Layout;
import filtersmith.Mask;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Writes the C++ that joins a schedule to a functor. Statements may use {@code a} and {@code faults}. */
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
        String name = "fs_" + task.binding().definition().name().replaceAll("[^A-Za-z0-9]", "_") + "_"
                + output.type().label() + output.layout() + "_" + role;
        kernels.append("\nextern \"C\" __global__ void __launch_bounds__(" + launchBounds + ") " + name
                + "(const __grid_constant__ Arguments a) {\n  fs::awaitEarlierKernels();\n  fs::Faults faults{a.to.faults};\n"
                + statements + "}\n");
        entries.add(name);
        return entries.size() - 1;
    }

    KernelSource source(String... templates) {
        StringBuilder text = new StringBuilder();
        Format output = task.output();
        text.append("using Out = fs::Output<" + output.sample() + ", " + output.channels() + ", "
                + (output.layout() == Layout.AC4) + ">;\n");
        for (Task.Input input : task.inputs()) {
            Format format = input.format();
            text.append("using In" + input.index() + " = fs::Format<" + format.sample() + ", " + format.channels()
                    + ", " + format.halfSize() + ">;\n");
            text.append("using Mask" + input.index() + " = " + maskType(input) + ";\n");
        }
        text.append(arguments.struct().declaration()).append(kernels);
        return new KernelSource(
                task, arguments.knownSizes(), List.of(templates), text.toString(), List.copyOf(entries));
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
        return sample(this::cellsInMemory, this::reductionFromWindow);
    }

    /**
     * Returns statements that call the functor for the sample at {@code x}, {@code y} and {@code channel}.
     *
     * @param cells the cells of a window, by its index
     * @param reduction the result of a reduction, by its index
     */
    String sample(IntFunction<String> cells, IntFunction<String> reduction) {
        StringBuilder text = new StringBuilder();
        List<String> call = new ArrayList<>(List.of("faults"));
        for (Task.Input input : task.inputs()) {
            int i = input.index();
            String types = input.seen() + ", In" + i;
            String object = input.sampler()
                    ? "fs::Sampler<" + types + ">{faults, a.in" + i + ", channel}"
                    : "fs::window<" + types + ", " + new Reciprocal(input.mask().count()).kind() + ">(faults, "
                            + mask(input) + ", " + cells.apply(i) + ")";
            text.append("    auto in" + i + " = " + object + ";\n");
            call.add("in" + i);
        }
        call.addAll(arguments.values());
        call.addAll(List.of("jint(a.to.x + x)", "jint(a.to.y + y)", "jint(channel)"));
        for (int i = 0; i < task.reducers().size(); i++) {
            call.add(reduction.apply(i));
        }
        call.addAll(arguments.divisors());
        return text + "    return user::" + task.kernel().entry() + "(" + String.join(",\n        ", call) + ");\n";
    }

    String cellsInMemory(int index) {
        Task.Input input = task.inputs().get(index);
        boolean near = arguments.knownSizes() && input.small() && !input.computed();
        return "fs::" + (near ? "NearCells" : "FarCells") + "<In" + index + ", Mask" + index + ">(a.in" + index + ", "
                + mask(input) + ", x, y, channel)";
    }

    String reductionFromWindow(int index) {
        Reducer reducer = task.reducers().get(index);
        return "fs::reduceWindow<" + reducer.result() + ">(" + reducer.whole(arguments, false) + ", in"
                + reducer.input().index() + ")";
    }
}
