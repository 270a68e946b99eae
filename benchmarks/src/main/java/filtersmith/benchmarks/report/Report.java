package filtersmith.benchmarks.report;

import static filtersmith.benchmarks.report.Results.figure;
import static filtersmith.benchmarks.report.Results.mean;
import static filtersmith.benchmarks.report.Results.range;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the figures in {@code benchmarks/results} between the markers of the README and the performance page. */
public final class Report {
    private static final Pattern SECTION = Pattern.compile("(?s)<!-- ([\\w-]+) -->\\R.*?<!-- end -->");

    private final Results all;

    private Report(Results all) {
        this.all = all;
    }

    /** Runs in the project's root. */
    public static void main(String[] arguments) throws IOException {
        for (Map.Entry<Path, String> file : files(Path.of("")).entrySet()) {
            Files.writeString(file.getKey(), file.getValue());
        }
    }

    /** Returns what each file should hold. */
    static Map<Path, String> files(Path root) throws IOException {
        Report report = new Report(Results.read(root.resolve("benchmarks/results")));
        Path readme = root.resolve("README.md");
        Path page = root.resolve("docs/performance.md");
        return Map.of(
                readme,
                report.fill(readme),
                page,
                report.fill(page),
                root.resolve("docs/images/speed.svg"),
                Chart.of(report.all));
    }

    private String fill(Path page) throws IOException {
        return SECTION.matcher(Files.readString(page))
                .replaceAll(match -> Matcher.quoteReplacement(
                        "<!-- " + match.group(1) + " -->\n" + section(match.group(1)) + "<!-- end -->"));
    }

    private String section(String name) {
        return switch (name) {
            case "headline" -> headline();
            case "targets" -> Targets.table(all);
            case "7680", "3840", "1920" -> besideNpp(all.cases(Integer.parseInt(name), ".*", Results.COMMON_VARIANTS));
            case "rarer" -> besideNpp(all.cases(Results.WIDEST, ".*", "(16s|64f) C1|8u AC4"));
            case "alignment" ->
                Markdown.byVariant(
                        all.alignment(),
                        c -> figure(c.ratio("odd_region_us", "aligned_us")) + " / "
                                + figure(c.ratio("tight_odd_us", "aligned_us")));
            case "first-calls" ->
                Markdown.byVariant(
                        all.firstCalls(),
                        c -> figure(c.number("compiling_ms")) + " / " + figure(c.number("cached_ms")));
            case "calls" ->
                listed(
                        all.calls(),
                        "Call",
                        "Microseconds",
                        "Garbage, bytes",
                        "Slowest, ms",
                        "Heap grows, KiB",
                        "GPU memory grows, KiB");
            case "scaling" -> scaling();
            case "chains" ->
                listed(all.chains(), "Chain", "Variant", "Kernels", "Ours", "Our steps one by one", "NPP", "Copy");
            case "small-images" ->
                listed(all.smallImages(), "Filter", "Variant", "`runEach`", "Our loop", "NPP's loop");
            case "video" -> listed(all.video(), "Size", "Kernels", "Frames come in", "`FrameLoop`", "Bare copies");
            default -> throw new IllegalArgumentException("There is no section " + name + ".");
        };
    }

    private String headline() {
        Markdown table = new Markdown("On an NVIDIA H200", "Speed / NPP 13's", "Time / a memory copy's");
        headlineRow(table, "40 filters with masks up to 7x7, at 7680x4320", all.cases(Results.SMALL_MASKS));
        headlineRow(table, "31-tap rows and columns, and 9x9", all.cases("(row|column) 31|filter 9x9"));
        headlineRow(table, "box 31x31", all.cases("box 31x31"));
        headlineRow(table, "dilate 31x31", all.cases("dilate 31x31"));
        headlineRow(table, "YUV 4:2:0 to BGR", all.cases("yuv.*"));
        headlineRow(table, "`Sharpen`, as written above", all.cases("user 3x3"));
        headlineRow(table, "to 32f, Gaussian, scale, to 8u, fused, at 3840x2160", all.chainsBesideNpp());
        return table + "\nThese are geometric means over pixel types. For 1,000 images of 224x224, the speed is "
                + range(all.smallImages(), c -> c.ratio("npp_loop_us", "ours_us"))
                + " times that of a loop over NPP.\n";
    }

    private String scaling() {
        Markdown table = new Markdown("Filter", "Device", "Time, ms", "Grows by", "Memory, MB", "Grows by");
        for (Result c : all.scaling()) {
            table.row(
                    c.filter(),
                    c.text("device"),
                    figure(c.number("tenfold_us") / 1000),
                    figure(c.ratio("tenfold_us", "usual_us")),
                    figure(c.number("tenfold_mb")),
                    figure(c.ratio("tenfold_mb", "usual_mb")));
        }
        return table.toString();
    }

    private static void headlineRow(Markdown table, String what, List<Result> cases) {
        table.row(what, figure(mean(cases, Result::timesNpp)), figure(mean(cases, Result::copies)));
    }

    /** A frame has no layout, and stands in the column of its result. */
    private static String besideNpp(List<Result> cases) {
        return Markdown.byVariant(
                cases.stream()
                        .map(c -> c.variant().equals("8u") ? c.with("variant", "8u_C3") : c)
                        .toList(),
                c -> figure(c.number("ours_us")) + " / " + figure(c.copies()) + " / " + figure(c.timesNpp()));
    }

    private static String listed(List<Result> results, String... header) {
        Markdown table = new Markdown(header);
        for (Result result : results) {
            table.row(result.cells().stream()
                    .map(cell -> cell.replace('_', ' ').replace(">", ", "))
                    .toArray(String[]::new));
        }
        return table.toString();
    }
}
