package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.BuiltIns;
import filtersmith.cli.internal.steps.StepKind;
import filtersmith.cli.internal.steps.StepText;
import filtersmith.cli.internal.steps.Steps;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "list",
        description = "Show the steps, with their parameters and variants.",
        footerHeading = "%nExamples:%n",
        footer = {"  filtersmith list", "  filtersmith list box Sharpen.java"})
final class ListCommand implements Runnable {
    @Parameters(paramLabel = "STEP", description = "Names or .java files. With none, every built-in step is shown.")
    List<String> names = new ArrayList<>();

    private final PrintWriter out;
    private final PrintWriter diagnostics;

    ListCommand(PrintWriter out, PrintWriter diagnostics) {
        this.out = out;
        this.diagnostics = diagnostics;
    }

    @Override
    public void run() {
        if (names.isEmpty()) {
            BuiltIns.all().forEach(this::show);
            out.println("path/To/MyFilter.java  Your own @Filter class, compiled on the spot.");
            out.println();
            out.println("Parameters in brackets may be left out; a value shown there is the default.");
            out.println("Slashes separate the values of a list, as in row:weights=1/2/1,divisor=4.");
            out.println("Any step also takes repeat=N, and until=CHANGE to stop once it has settled.");
            out.println("Its last inputs may be earlier frames, or its own last result: earlier=1/2/result.");
        }
        Steps steps = new Steps(diagnostics);
        for (String name : names) {
            show(Failure.about(name, () -> steps.find(StepText.parse(name))));
        }
    }

    private void show(StepKind step) {
        out.println(step.name() + "  " + step.description());
        step.usages().forEach(usage -> out.println("    " + usage));
        out.println("    variants: " + step.variants());
        out.println();
    }
}
