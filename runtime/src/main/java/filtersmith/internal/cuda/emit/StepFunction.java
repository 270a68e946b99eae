package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.StepShape;
import filtersmith.internal.cuda.schedule.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints how a thread of the pixel or block schedule computes and stores the pixels of its {@code place}. */
record StepFunction(Task task, StepShape shape, Glue glue) {
    static StepFunction of(Task task, StepShape shape) {
        Glue glue = new Glue(task, shape.knownSizes());
        if (shape.rolled()) {
            glue.define("FS_MANY_SAMPLES");
        }
        if (shape.scratchBytes() > 0) {
            glue.define("FS_SCRATCH_THREADS " + shape.threads());
        }
        return new StepFunction(task, shape, glue);
    }

    /** Returns the declaration of the scheduled stage's results. */
    String results() {
        return "  " + array("results", shape.channels()) + ";\n";
    }

    private String array(String name, int channels) {
        return CTypes.resultOf(task.main().kernel()) + " " + name + "[" + shape.pixels() + "][" + channels + "]";
    }

    /** Returns statements that fill them, given the cells of a window for the pixel {@code p}. */
    String compute(boolean together, IntFunction<String> cells, Function<ReductionKind, Scalar> accumulators) {
        List<String> call = new ArrayList<>(List.of("some"));
        call.addAll(operands(accumulators));
        return "  " + template("computeChannels", together) + "(results, place.firstChannel(), [&]("
                + array("(&some)", together ? shape.channels() : 1) + ", int firstChannel) {\n" + inputs(cells) + "    "
                + glue.call(task.scheduled(), "", call) + ";\n  });\n";
    }

    /** Returns statements that call a measuring kernel for the pixels that a place of the block schedule owns. */
    String measure(IntFunction<String> cells, Function<ReductionKind, Scalar> accumulators) {
        int channels = shape.together() ? shape.channels() : 1;
        StringBuilder text = new StringBuilder("  FS_NO_UNROLL for (int firstChannel = 0; firstChannel < "
                + shape.channels() + "; firstChannel += " + channels + ") {\n    " + array("some", channels) + ";\n"
                + inputs(cells));
        List<String> call = operands(accumulators);
        for (int i = 0; i < task.main().accumulators().size(); i++) {
            text.append("    auto into" + i + " = [&](int p, int c) {\n      return fs::ifOwn(place.owns(p), "
                    + TallyKernels.name(i) + ".at({p, place.x(p), place.y(p), firstChannel + c}));\n    };\n");
            call.add("into" + i);
        }
        return text + "    " + glue.call(task.scheduled(), "<" + shape.pixels() + ", " + channels + ">", call)
                + ";\n  }\n";
    }

    private String inputs(IntFunction<String> cells) {
        return inputNumbers()
                .mapToObj(i -> "    auto in" + i + " = [&](int p, int c) {\n"
                        + "      int x = place.x(p), y = place.y(p), channel = firstChannel + c;\n"
                        + "      return " + glue.input(i, cells) + ";\n    };\n")
                .collect(Collectors.joining());
    }

    private IntStream inputNumbers() {
        return IntStream.range(task.firstInputOf(task.scheduled()), task.firstInputOf(task.scheduled() + 1));
    }

    /** Returns what every lockstep form takes. The array {@code some} gives the reductions their pixels and channels. */
    private List<String> operands(Function<ReductionKind, Scalar> accumulators) {
        int number = task.scheduled();
        List<String> call =
                new ArrayList<>(List.of("fs::places(place, a.position" + number + ", firstChannel)", "faults"));
        inputNumbers().forEach(i -> call.add("in" + i));
        call.addAll(glue.values(number));
        for (int i = 0; i < task.main().reductions().size(); i++) {
            Scalar accumulator = accumulators.apply(task.main().reductions().get(i));
            call.add("fs::ahead(some, [&](int p, int c) { return " + glue.fromWindow(number, i, "(p, c)", accumulator)
                    + "; })");
        }
        call.addAll(glue.divisors(number));
        return call;
    }

    /** Returns statements that take the results through the point operations that follow, and store them. */
    String store() {
        int number = task.scheduled();
        String result = task.main().kernel().channels() > 1
                ? "results[p][0].channel(channel)"
                : "fs::channelOf(results[p], channel)";
        String sample = glue.followedBy(
                glue.handedOn(number, Glue.inMemory("InsideCells", task.firstInputOf(number)), result),
                number + 1,
                task.stages().size(),
                EdgeReads::inside);
        return "  place.store<Out>(a.to, [&](int p, int channel) {\n" + "    int x = place.x(p), y = place.y(p);\n"
                + sample + "  });\n";
    }
}
