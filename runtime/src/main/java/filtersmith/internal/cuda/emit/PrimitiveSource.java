package filtersmith.internal.cuda.emit;

import java.util.ArrayList;
import java.util.List;

/** Prints the entry points of a hand-written template, each of which hands its one argument to a function there. */
final class PrimitiveSource {
    private final String template;
    private final CStruct argument;
    private final String prefix;
    private final StringBuilder glue = new StringBuilder();
    private final List<String> entries = new ArrayList<>();

    /** Takes the name of the template's file and namespace, and a name that tells these kernels apart in a profile. */
    PrimitiveSource(String template, CStruct argument, String name) {
        this.template = template;
        this.argument = argument;
        prefix = "fs_" + name + "_";
    }

    /** Adds the next entry point. */
    PrimitiveSource add(String function, int threads, Object... templateArguments) {
        String path = template + "::" + function;
        String call = templateArguments.length == 0 ? "fs::" + path : CTypes.template(path, templateArguments);
        glue.append("\nextern \"C\" __global__ void __launch_bounds__(" + threads + ") " + prefix + function
                + "(const __grid_constant__ " + argument.name() + " job) {\n  fs::awaitEarlierKernels();\n  " + call
                + "(job);\n}\n");
        entries.add(prefix + function);
        return this;
    }

    KernelSource build() {
        return new KernelSource(
                "", List.of(template), List.of(), glue.toString(), argument.checks(), List.copyOf(entries));
    }
}
