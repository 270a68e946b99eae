package filtersmith.benchmarks.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs every trial and writes the results. The options are in docs/performance-cpu.md. */
public final class CpuBenchmark {
    private static final String USAGE = "Options: [--short] [--threads=1,16] [--only=REGEX] [--out=FILE]";
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private boolean isShort;
    private List<Integer> threadCounts = Stream.of(1, CORES).distinct().toList();
    private Pattern only = Pattern.compile("");
    private Path out = Path.of("benchmarks", "results", "cpu.csv");

    private CpuBenchmark(String[] arguments) {
        for (String argument : arguments) {
            String value = argument.substring(argument.indexOf('=') + 1);
            if (argument.equals("--short")) {
                isShort = true;
            } else if (argument.startsWith("--threads=")) {
                threadCounts =
                        Arrays.stream(value.split(",")).map(Integer::valueOf).toList();
            } else if (argument.startsWith("--only=")) {
                only = Pattern.compile(value);
            } else if (argument.startsWith("--out=")) {
                out = Path.of(value);
            } else {
                throw new IllegalArgumentException("There is no option " + argument + ". " + USAGE);
            }
        }
    }

    public static void main(String[] arguments) throws IOException, RunnerException {
        new CpuBenchmark(arguments).run();
    }

    private void run() throws IOException, RunnerException {
        List<Workload> chosen = Workload.all().stream()
                .filter(workload -> only.matcher(workload.toString()).find())
                .toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("No case matches " + only + ". Cases are named as 'box 5x5,8u_C3'.");
        }
        if (isShort) {
            chosen.forEach(this::warmUp);
        }
        System.out.println("Java " + Runtime.version() + ", " + CORES + " cores\n" + Timing.HEADER);
        List<Timing> timings = new ArrayList<>();
        for (Workload workload : chosen) {
            for (int threads : threadCounts) {
                Timing timing = time(workload, threads);
                timings.add(timing);
                System.out.println(timing.csv());
            }
        }
        Files.createDirectories(requireNonNull(out.toAbsolutePath().getParent()));
        Files.write(
                out,
                Stream.concat(Stream.of(Timing.HEADER), timings.stream().map(Timing::csv))
                        .toList());
        threadCounts.forEach(threads -> System.out.println(Timing.summary(timings, threads)));
    }

    /** Short trials are too short for the JIT compiler, so it meets all loops first. Most layouts share theirs. */
    private void warmUp(Workload workload) {
        if (workload.layout() != Layout.C1 && !workload.isYuv()) {
            return;
        }
        int[] samples = workload.samples();
        for (Library library : List.of(Library.OURS, Library.BOOFCV)) {
            for (int threads : library.has(workload) ? threadCounts : List.<Integer>of()) {
                try (Contender contender = library.prepare(workload, samples, threads)) {
                    contender.filter();
                    contender.filter();
                }
            }
        }
    }

    private Timing time(Workload workload, int threads) throws RunnerException {
        double ours = time(workload, Library.OURS, threads);
        double boofCv = time(workload, Library.BOOFCV, threads);
        double openCv = time(workload, Library.OPENCV, threads);
        double separable = time(workload, Library.OPENCV_SEPARABLE, threads);
        return new Timing(workload, threads, ours, boofCv, separable < openCv ? separable : openCv);
    }

    /** Returns the median of the iterations' means. */
    private double time(Workload workload, Library library, int threads) throws RunnerException {
        if (!library.has(workload)) {
            return Double.NaN;
        }
        Options options = new OptionsBuilder()
                .include(Pattern.quote(Trial.class.getName()))
                .param("workloadIndex", Integer.toString(Workload.all().indexOf(workload)))
                .param("libraryName", library.name())
                .param("threads", Integer.toString(threads))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .forks(isShort ? 0 : 1)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(isShort ? 120 : 2000))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(isShort ? 20 : 300))
                .syncIterations(false)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        return new Runner(options)
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }
}
