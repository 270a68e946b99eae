package filtersmith.benchmarks.report;

import static filtersmith.benchmarks.report.Results.figure;
import static filtersmith.benchmarks.report.Results.mean;
import static filtersmith.benchmarks.report.Results.range;

import filtersmith.benchmarks.kernels.KernelCases;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The figures of the performance page. */
record PageTables(Results all) {
    /** A smaller difference from a twin is within the spread between runs. */
    private static final double SLOWER = 0.95;

    String usersKernels() {
        List<Result> others = all.kernels(KernelCases::others);
        String slower = others.stream()
                .filter(c -> c.timesTwin() < SLOWER)
                .sorted(Comparator.comparingDouble(Result::timesTwin))
                .map(c -> c.filter() + " (" + figure(c.timesTwin()) + ")")
                .collect(Collectors.joining(", "));
        return besideTwins(all.kernels(KernelCases::headline))
                + "\n" + others.size() + " other kernels run at " + range(others, Result::timesTwin)
                + " times their twins' speed, with a mean of " + figure(mean(others, Result::timesTwin)) + ".\n"
                + (slower.isEmpty() ? "None is below " + SLOWER : "Below " + SLOWER + " are " + slower) + ".\n";
    }

    String largeMasks() {
        return besideTwins(all.kernels(KernelCases::builtIns));
    }

    private String besideTwins(List<Result> cases) {
        Markdown table = new Markdown("Filter", "Variant", "Ours", "Twin", "NPP", "Copy", "First call, ms");
        for (Result c : cases) {
            double first = all.table("kernel-first-calls").stream()
                    .filter(call -> call.identity().equals(c.identity()))
                    .mapToDouble(call -> call.number("compiling_ms"))
                    .findFirst()
                    .orElse(Double.NaN);
            table.row(
                    c.filter(),
                    c.variant(),
                    figure(c.number("ours_us")),
                    figure(c.number("twin_us")),
                    figure(c.number("npp_us")),
                    figure(c.number("copy_us")),
                    figure(first));
        }
        return table.toString();
    }

    String besideNpp() {
        Markdown table = new Markdown("At 7680x4320", "Time in copies", "Speed / NPP's");
        addNpp(table, "rows, columns, filters, box and dilate, up to 7x7", all.cases(Results.SMALL_MASKS));
        addNpp(table, "the same on 16s C1, 64f C1 and 8u AC4", all.cases(Results.WIDEST, ".*", "(16s|64f) C1|8u AC4"));
        addNpp(table, "the same on the five variants at 1920x1080", all.cases(1920, Results.SMALL_MASKS, ".*"));
        addNpp(table, "Gaussian and Sobel, up to 5x5", all.cases("(gaussian|sobel) (3x3|5x5)"));
        addNpp(table, "median 3x3 and 5x5", all.cases("median .*"));
        addNpp(table, "a user's 3x3 and 5x5 kernels", all.cases("user .*"));
        addNpp(table, "31-tap rows and columns, and dense 9x9", all.cases("(row|column) 31|filter 9x9"));
        addNpp(table, "box and dilate 31x31", all.cases("(box|dilate) 31x31"));
        addNpp(table, "box and dilate 101x101", all.cases(".* 101x101"));
        addNpp(table, "dilate by a disk of radius 15", all.cases("dilate disk 15"));
        addNpp(table, "YUV 4:2:0 to BGR", all.cases("yuv.*"));
        return table.toString();
    }

    private static void addNpp(Markdown table, String what, List<Result> cases) {
        table.row(what, range(cases, Result::copies), range(cases, Result::timesNpp));
    }

    String resizes() {
        Markdown table = new Markdown("Resize", "Variant", "Ours", "NPP");
        for (Result c : all.table("resize")) {
            table.row(c.filter(), c.variant(), figure(c.number("ours_us")), figure(c.number("npp_us")));
        }
        return table.toString();
    }

    String measurements() {
        Markdown table = new Markdown("Measurement", "Variant", "Built-in", "A user's own", "NPP", "Copy");
        for (Result c : all.table("measurements")) {
            table.row(
                    c.filter(),
                    c.variant(),
                    figure(c.number("ours_us")),
                    figure(c.number("own_us")),
                    figure(c.number("npp_us")),
                    figure(c.number("copy_us")));
        }
        return table.toString();
    }

    String objects() {
        Markdown table = new Markdown("Filter", "Picture", "Ours", "NPP", "Copy");
        for (Result c : all.table("objects").stream()
                .sorted(Comparator.comparing(Result::filter))
                .toList()) {
            table.row(
                    c.filter(),
                    c.variant(),
                    figure(c.number("ours_us")),
                    figure(c.number("npp_us")),
                    figure(c.number("copy_us")));
        }
        return table.toString();
    }

    String calls() {
        Markdown table = new Markdown("What", "Figure", "Cases");
        add(
                table,
                "a source region at (3, 1): time / aligned",
                "alignment",
                ".*",
                c -> c.ratio("odd_region_us", "aligned_us"));
        add(
                table,
                "rows of 7,679 pixels with no padding: time / aligned",
                "alignment",
                ".*",
                c -> c.ratio("tight_odd_us", "aligned_us"));
        add(
                table,
                "`Nppi`: time / the typed API's",
                "nppi",
                ".*",
                c -> c.number("nppi_us")
                        / all.cases(Results.WIDEST, c.filter(), c.variant())
                                .get(0)
                                .number("ours_us"));
        add(
                table,
                "ten times the pixels, on the GPU and the CPU: time grows by",
                "scaling",
                ".*",
                c -> c.ratio("tenfold_us", "usual_us"));
        add(table, "the same: memory grows by", "scaling", ".*", c -> c.ratio("tenfold_mb", "usual_mb"));
        add(table, "a built-in's first call, compiling: ms", "first-calls", ".*", c -> c.number("compiling_ms"));
        add(table, "the same, from the disk cache: ms", "first-calls", ".*", c -> c.number("cached_ms"));
        add(table, "the host's share of a call: µs", "calls", "one filter", c -> c.number("host_us"));
        add(table, "the same: bytes of garbage", "calls", "one filter", c -> c.number("garbage_bytes"));
        add(
                table,
                "a new filter or graph for each call, with new numbers: µs",
                "calls",
                "a new .*",
                c -> c.number("host_us"));
        add(
                table,
                "the slowest of those calls, which shows that none compiles: ms",
                "calls",
                "a new .*",
                c -> c.number("slowest_ms"));
        return table.toString();
    }

    String pipelines() {
        Markdown table = new Markdown("What", "Figure", "Cases");
        add(table, "to 32f, Gaussian 5x5, scale, to 8u: speed / NPP's five calls", "chains", ".*", Result::timesNpp);
        add(table, "any chain: speed / its steps one by one", "chains", ".*", c -> c.ratio("steps_us", "ours_us"));
        add(
                table,
                "`runEach` on 1,000 images of 224x224: speed / our loop",
                "small-images",
                ".*",
                c -> c.ratio("our_loop_us", "ours_us"));
        add(table, "the same: speed / a loop over NPP", "small-images", ".*", c -> c.ratio("npp_loop_us", "ours_us"));
        for (Result c : all.table("video", "1920x1080")) {
            table.row(
                    "`FrameLoop` at 1080p, from " + c.text("source") + ": rate / that of bare copies",
                    figure(c.ratio("copies_us", "ours_us")),
                    link("video"));
        }
        return table.toString();
    }

    String modelInput() {
        Markdown table = new Markdown("Input", "Tensor", "Ours, µs", "The host's share, µs");
        for (Result c : all.table("model-input")) {
            table.row(c.text("input"), c.text("tensor"), figure(c.number("ours_us")), figure(c.number("host_us")));
        }
        return table.toString();
    }

    private void add(Markdown table, String what, String file, String filters, ToDoubleFunction<Result> value) {
        table.row(what, range(all.table(file, filters), value), link(file));
    }

    private static String link(String file) {
        return "[" + file + ".csv](../benchmarks/results/" + file + ".csv)";
    }
}
