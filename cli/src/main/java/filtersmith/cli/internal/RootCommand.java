package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.Suggestions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Starts a subcommand, and turns whatever goes wrong into one line and an exit status. */
@Command(
        name = "filtersmith",
        description = "Filters and measures images and video on a GPU or the CPU, with filters written in plain Java.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {
            "  filtersmith apply -i photo.jpg -o soft.png box:size=5",
            "  filtersmith apply -i photo.jpg -o sharp.png Sharpen.java:amount=0.5",
            "  filtersmith measure -i cells.tif --objects threshold:level=otsu label",
            "  filtersmith apply --help"
        })
public final class RootCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private RootCommand() {}

    /** Runs on the standard streams of the process, and returns the exit status. */
    public static int run(String... arguments) {
        return run(Terminal.system(), arguments);
    }

    static int run(Terminal terminal, String... arguments) {
        PrintWriter out = Terminal.text(terminal.out());
        CommandLine line = new CommandLine(new RootCommand())
                .addSubcommand(new ApplyCommand(terminal))
                .addSubcommand(new MeasureCommand(terminal))
                .addSubcommand(new ListCommand(out, terminal.err()))
                .addSubcommand(new SourceCommand(terminal))
                .addSubcommand(new DoctorCommand(out))
                .setOut(out)
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, unused) -> report(terminal, misuse(problem)))
                .setExecutionExceptionHandler((problem, unused, parsed) -> report(terminal, Failure.of(problem)));
        OptionValues.register(line);
        line.getCommandSpec().version("filtersmith " + version());
        try {
            if (arguments.length == 0) {
                line.usage(terminal.err());
                return Failure.WRONG_USAGE;
            }
            return line.execute(arguments);
        } catch (VirtualMachineError | LinkageError | AssertionError problem) {
            // A user's filter may throw these too.
            return report(terminal, Failure.of(Objects.requireNonNullElse(problem.getCause(), problem)));
        } finally {
            out.flush();
            terminal.err().flush();
        }
    }

    static String version() {
        return Objects.requireNonNullElse(RootCommand.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    static Failure misuse(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        String message = Failure.explain(problem).replaceFirst("(?<![.?])$", ".");
        if (problem instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            List<String> known = new ArrayList<>(command.getSubcommands().keySet());
            known.addAll(command.getCommandSpec().optionsMap().keySet());
            String word = unmatched.getUnmatched().get(0).replaceFirst("=.*", "");
            message = "'" + word + "' is not understood here." + Suggestions.didYouMean(word, known);
        }
        return Failure.usage(message + " See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }

    private static int report(Terminal terminal, Failure failure) {
        terminal.err().println(failure.line());
        if (System.getenv("FILTERSMITH_TRACE") != null) {
            failure.printStackTrace(terminal.err());
        }
        return failure.status();
    }
}
