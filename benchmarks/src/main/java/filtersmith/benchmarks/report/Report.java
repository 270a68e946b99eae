package filtersmith.benchmarks.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the figures in {@code benchmarks/results} between the markers of the README and the performance pages. */
public final class Report {
    private static final Pattern SECTION = Pattern.compile("(?s)<!-- ([\\w-]+) -->\\R.*?<!-- end -->");
    private static final String RESULTS = "benchmarks/results";

    private final Results all;

    private Report(Results all) {
        this.all = all;
    }

    /**
     * Runs in the project's root, and also prints how the figures compare with the committed ones. Given a folder with
     * some of the files, it only compares those.
     */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 0) {
            for (Map.Entry<Path, String> file : files(Path.of("")).entrySet()) {
                Files.writeString(file.getKey(), file.getValue());
            }
        }
        Path folder = Path.of(arguments.length > 0 ? arguments[0] : RESULTS);
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is no folder. Name one that holds a run's CSV files.");
        }
        Results run = new Results(name -> Files.exists(folder.resolve(name)) ? lines(folder.resolve(name)) : List.of());
        RunComparison.lines(new Results(Report::committed), run).forEach(System.out::println);
    }

    /** Returns what each file should hold. */
    static Map<Path, String> files(Path root) throws IOException {
        Report report =
                new Report(new Results(name -> lines(root.resolve(RESULTS).resolve(name))));
        Path readme = root.resolve("README.md");
        Path page = root.resolve("docs/performance.md");
        Path cpuPage = root.resolve("docs/performance-cpu.md");
        return Map.of(
                readme,
                report.fill(readme),
                page,
                report.fill(page),
                cpuPage,
                report.fill(cpuPage),
                root.resolve("docs/images/speed.svg"),
                Chart.of(report.all));
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + ". Run GpuBenchmark to make it.", e);
        }
    }

    /** Returns nothing for a file that git does not have, as git then prints. */
    private static List<String> committed(String name) {
        ProcessBuilder git = new ProcessBuilder("git", "show", "HEAD:./" + RESULTS + "/" + name)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        try (BufferedReader lines = git.start().inputReader(UTF_8)) {
            return lines.lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException("The comparison with the committed figures needs git.", e);
        }
    }

    private String fill(Path page) throws IOException {
        return SECTION.matcher(Files.readString(page))
                .replaceAll(match -> Matcher.quoteReplacement(
                        "<!-- " + match.group(1) + " -->\n" + section(match.group(1)) + "<!-- end -->"));
    }

    private String section(String name) {
        PageTables page = new PageTables(all);
        return switch (name) {
            case "headline" -> Headline.of(all);
            case "jobs" -> new JobTables(all).besidePeers();
            case "other-jobs" -> new JobTables(all).others();
            case "label-peer" -> new JobTables(all).labelPeer();
            case "letterbox-peer" -> new JobTables(all).letterboxPeer();
            case "cpu-jobs" -> new JobTables(all).onCpu();
            case "kernels" -> page.usersKernels();
            case "large-masks" -> page.largeMasks();
            case "beside-npp" -> page.besideNpp();
            case "resize" -> page.resizes();
            case "objects" -> page.objects();
            case "measurements" -> page.measurements();
            case "calls" -> page.calls();
            case "pipelines" -> page.pipelines();
            case "model-input" -> page.modelInput();
            case "cpu-kernels" -> new CpuTables(all).usersKernels();
            case "cpu-medians" -> new CpuTables(all).medians();
            case "cpu-resize" -> new CpuTables(all).resizes();
            case "cpu-measurements" -> new CpuTables(all).measurements();
            case "cpu-measuring-kernels" -> new CpuTables(all).measuringKernels();
            case "cpu-peers" -> new CpuTables(all).besidePeers();
            case "cpu-built-ins" -> new CpuTables(all).builtIns();
            default -> throw new IllegalArgumentException("There is no section " + name + ".");
        };
    }
}
