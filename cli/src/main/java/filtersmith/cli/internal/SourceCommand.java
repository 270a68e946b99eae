package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Step;
import filtersmith.cli.internal.steps.StepKind;
import filtersmith.cli.internal.steps.StepText;
import filtersmith.cli.internal.steps.Steps;
import filtersmith.spi.FilterDefinition;
import java.io.InputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "source",
        description = "Print the CUDA source that a step is translated to.",
        footerHeading = "%nExamples:%n",
        footer = {"  filtersmith source Sharpen.java", "  filtersmith source box"})
final class SourceCommand implements Runnable {
    @Parameters(paramLabel = "STEP", description = "A name or a .java file. Parameters may be left out.")
    String typed = "";

    private final Terminal terminal;

    SourceCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Failure.during(typed, () -> {
            StepText text = StepText.parse(typed);
            StepKind kind = new Steps(terminal.err()).find(text);
            List<FilterDefinition> definitions = kind.measures()
                            || (text.arguments().isEmpty()
                                    && !kind.definitions().isEmpty())
                    ? kind.definitions()
                    : new Step(kind, text).kernels();
            if (definitions.isEmpty()) {
                throw new Failure("It is written by hand for each back end, and has no generated source.");
            }
            for (FilterDefinition definition : definitions) {
                try (InputStream source = definition.cudaSource().get()) {
                    source.transferTo(terminal.out());
                }
            }
        });
    }
}
