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
        int number = task.scheduled();
        StringBuilder text =
                new StringBuilder("  " + template("computeChannels", together) + "(results, place.firstChannel(), [&]("
                        + array("(&some)", together ? shape.channels() : 1) + ", int firstChannel) {\n");
        List<String> call =
                new ArrayList<>(List.of("some", "fs::places(place, a.position" + number + ", firstChannel)", "faults"));
        for (int i = task.firstInputOf(number); i < task.firstInputOf(number + 1); i++) {
            text.append("    auto in" + i + " = [&](int p, int c) {\n"
                    + "      int x = place.x(p), y = place.y(p), channel = firstChannel + c;\n"
                    + "      return " + glue.input(i, cells) + ";\n    };\n");
            call.add("in" + i);
        }
        call.addAll(glue.values(number));
        for (int i = 0; i < task.main().reductions().size(); i++) {
            Scalar accumulator = accumulators.apply(task.main().reductions().get(i));
            call.add("fs::ahead(some, [&](int p, int c) { return " + glue.fromWindow(number, i, "(p, c)", accumulator)
                    + "; })");
        }
        call.addAll(glue.divisors(number));
        return text + "    " + glue.call(number, call) + ";\n  });\n";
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
                task.stages().size());
        return "  place.store<Out>(a.to, [&](int p, int channel) {\n" + "    int x = place.x(p), y = place.y(p);\n"
                + sample + "  });\n";
    }
}
