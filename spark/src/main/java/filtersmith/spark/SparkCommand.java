package filtersmith.spark;

import static java.util.Objects.requireNonNull;

import filtersmith.Size;
import filtersmith.cli.CommandSteps;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command line's {@code apply} and {@code measure} as a job for {@code spark-submit}. {@code --help} describes its arguments. */
public final class SparkCommand {
    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;

    private SparkCommand() {}

    @Command(
            customSynopsis = {
                "spark-submit filtersmith-spark.jar apply -i IN... -o OUT [STEP...]",
                "       spark-submit filtersmith-spark.jar measure -i IN... [-o TABLE] [STEP...]"
            },
            sortOptions = false)
    private static final class Arguments {
        @Option(
                names = {"-i", "--input"},
                required = true,
                paramLabel = "IN",
                description = "A file, a Zarr store, a folder or a pattern, in any of Hadoop's file systems.")
        List<String> inputs = new ArrayList<>();

        @Option(
                names = {"-o", "--output"},
                paramLabel = "OUT",
                description = "A folder, a file, or a .zarr store, which many tasks write.")
        @Nullable
        String output;

        @Option(
                names = "--device",
                paramLabel = "DEVICE",
                description =
                        "auto (the default) takes the GPU that Spark assigns, or else the CPU; cuda insists; cpu.")
        TaskDevice.Rule device = TaskDevice.Rule.AUTO;

        @Option(
                names = "--part",
                paramLabel = "WxH",
                description = "A task's part of one large raster. Default: 16 to 64 megapixels.")
        @Nullable
        Size part;

        @Option(
                names = {"-h", "--help"},
                usageHelp = true,
                description = "Show this help.")
        @SuppressWarnings("UnusedVariable") // Only its description is used.
        boolean help;

        @Parameters(
                paramLabel = "STEP",
                description = "The steps and other options of 'filtersmith apply' or 'measure'.")
        List<String> words = new ArrayList<>();
    }

    /** Runs the job, and ends the process with status 1 for a failure, or 2 for wrong usage. */
    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        SparkConf settings =
                new SparkConf().setIfMissing("spark.master", "local[*]").setIfMissing("spark.app.name", "filtersmith");
        List<JavaSparkContext> started = new ArrayList<>();
        int status;
        try {
            status = run(
                    () -> {
                        started.add(new JavaSparkContext(settings));
                        return started.get(0);
                    },
                    List.of(arguments),
                    new FileOutputStream(FileDescriptor.out),
                    new PrintWriter(System.err, true, Charset.defaultCharset()));
        } finally {
            started.forEach(JavaSparkContext::close);
        }
        // YARN takes any exit, also with 0, for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Asks for Spark only once the arguments have proved sound. */
    static int run(Supplier<JavaSparkContext> spark, List<String> words, OutputStream out, PrintWriter err) {
        Arguments arguments = new Arguments();
        CommandLine line = new CommandLine(arguments)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUnmatchedOptionsArePositionalParams(true)
                .registerConverter(Size.class, SparkCommand::size);
        String verb = words.isEmpty() ? "" : words.get(0);
        boolean measures = verb.equals("measure");
        if (!(measures || verb.equals("apply")) || words.contains("-h") || words.contains("--help")) {
            line.usage(err);
            return words.contains("-h") || words.contains("--help") ? 0 : WRONG_USAGE;
        }
        CommandSteps steps;
        try {
            line.parseArgs(words.subList(1, words.size()).toArray(String[]::new));
            if (arguments.inputs.contains("-")
                    || (!measures && (arguments.output == null || arguments.output.equals("-")))) {
                throw new IllegalArgumentException(
                        "A job has no pipes. Name its input with -i, and its output with -o.");
            }
            steps = measures
                    ? CommandSteps.ofMeasure(arguments.words, arguments.inputs.size(), err)
                    : CommandSteps.ofApply(arguments.words, arguments.inputs.size(), err);
            if (measures) {
                steps.columns();
            }
        } catch (ParameterException | IllegalArgumentException misuse) {
            return report(misuse, WRONG_USAGE, err);
        }
        try {
            JavaSparkContext started = spark.get();
            long start = System.nanoTime();
            CommandJob job =
                    new CommandJob(started, steps, arguments.inputs, arguments.device, arguments.part, out, err);
            boolean allDone = measures
                    ? job.measure("-".equals(arguments.output) ? null : arguments.output)
                    : job.apply(requireNonNull(arguments.output));
            err.printf(Locale.ROOT, "Took %.1f s after Spark had started.%n", (System.nanoTime() - start) / 1e9);
            return allDone ? 0 : FAILED;
        } catch (Exception problem) { // Scala throws the checked SparkException without declaring it.
            return report(problem, FAILED, err);
        }
    }

    private static Size size(String text) {
        Matcher sides = Pattern.compile("([1-9]\\d{0,8})x([1-9]\\d{0,8})").matcher(text);
        if (!sides.matches()) {
            throw new CommandLine.TypeConversionException("'" + text + "' is no size, such as 4096x4096.");
        }
        return new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
    }

    private static int report(Exception problem, int status, PrintWriter err) {
        err.println("filtersmith: " + CommandSteps.oneLine(TaskProblems.explain(problem)));
        if (System.getenv("FILTERSMITH_TRACE") != null) {
            problem.printStackTrace(err);
        }
        return status;
    }
}
