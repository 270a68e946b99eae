package filtersmith.benchmarks.report;

import static filtersmith.benchmarks.report.Results.figure;
import static filtersmith.benchmarks.report.Results.mean;
import static filtersmith.benchmarks.report.Results.range;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** Holds a run against the project's targets. */
final class Targets {
    private final Markdown table = new Markdown("What", "Target", "Measured", "Met");

    private Targets() {}

    static String table(Results all) {
        Targets targets = new Targets();
        targets.filters(all);
        targets.calls(all);
        targets.pipelines(all);
        return targets.table.toString();
    }

    private void filters(Results all) {
        List<Result> small = all.cases(Results.SMALL_MASKS);
        double speed = mean(small, Result::timesNpp);
        double copies = mean(small, Result::copies);
        table.row(
                "the 40 cases with masks up to 7x7, speed / NPP's: mean",
                "at least 4",
                figure(speed),
                speed >= 4 ? "yes" : "**no**");
        table.row("the same, copies: mean", "at most 1.25", figure(copies), copies <= 1.25 ? "yes" : "**no**");
        atLeast("the same, speed / NPP's: each", 1.2, small, Result::timesNpp);
        atMost("a user's 3x3 and 5x5 kernels, copies", 2, all.cases("user .*"), Result::copies);
        atLeast(
                "31-tap row and column, and 9x9, speed / NPP's",
                3,
                all.cases("(row|column) 31|filter 9x9"),
                Result::timesNpp);
        atMost("box and dilate 31x31, copies", 4, all.cases("(box|dilate) 31x31"), Result::copies);
        atMost(
                "box and dilate 101x101, time / that of 31x31",
                1.5,
                all.cases(".* 101x101"),
                large -> large.number("ours_us")
                        / all.typed(large.filter().replace("101", "31"), large).number("ours_us"));
        atLeast("dilate by a disk of radius 15, speed / NPP's", 20, all.cases("dilate disk 15"), Result::timesNpp);
        atMost("YUV 4:2:0 to BGR, copies", 1.25, all.cases("yuv.*"), Result::copies);
        atLeast(
                "median, Gaussian and Sobel, speed / NPP's",
                1,
                all.cases("(median|gaussian|sobel) (3x3|5x5|15x15)"),
                Result::timesNpp);
    }

    private void calls(Results all) {
        double nppi = mean(
                all.nppi(),
                call -> call.number("nppi_us") / all.typed(call.filter(), call).number("ours_us"));
        table.row("`Nppi`, time / the typed API's: mean", "at most 1.3", figure(nppi), nppi <= 1.3 ? "yes" : "**no**");
        atLeast(
                "`Nppi`, speed / NPP's",
                1,
                all.nppi(),
                call -> all.typed(call.filter(), call).number("npp_us") / call.number("nppi_us"));
        atMost(
                "a region at an odd offset, time / aligned",
                1.5,
                all.alignment(),
                c -> c.ratio("odd_region_us", "aligned_us"));
        atMost(
                "tight rows of odd width, time / aligned",
                1.5,
                all.alignment(),
                c -> c.ratio("tight_odd_us", "aligned_us"));
        atLeast("1920x1080, speed / NPP's", 1, all.cases(1920, ".*", ".*"), Result::timesNpp);
        Result garbage = all.garbage().get(0);
        table.row(
                "garbage for each call, bytes",
                "none worth measuring",
                garbage.text("bytes"),
                garbage.number("bytes") == 0 ? "yes" : "**no**");
        atMost("first call, compiling, ms", 1000, all.firstCalls(), call -> call.number("compiling_ms"));
        atMost("first call, from the disk cache, ms", 20, all.firstCalls(), call -> call.number("cached_ms"));
    }

    private void pipelines(Results all) {
        atLeast("a chain of four at 3840x2160, speed / NPP's", 5, all.chainsBesideNpp(), Result::timesNpp);
        atLeast(
                "1,000 small images, speed / a loop of NPP's",
                10,
                all.smallImages(),
                c -> c.ratio("npp_loop_us", "ours_us"));
        atLeast(
                "1080p video, rate / that of bare copies",
                0.8,
                all.video().subList(0, 2),
                c -> c.ratio("copies_us", "ours_us"));
    }

    private void atLeast(String what, double bound, List<Result> cases, ToDoubleFunction<Result> value) {
        add(
                what,
                "at least " + plain(bound),
                cases,
                value,
                cases.stream().mapToDouble(value).filter(each -> each >= bound).count());
    }

    private void atMost(String what, double bound, List<Result> cases, ToDoubleFunction<Result> value) {
        add(
                what,
                "at most " + plain(bound),
                cases,
                value,
                cases.stream().mapToDouble(value).filter(each -> each <= bound).count());
    }

    private void add(String what, String target, List<Result> cases, ToDoubleFunction<Result> value, long met) {
        table.row(
                what,
                target,
                range(cases, value),
                met == cases.size() ? "yes" : "**" + met + " of " + cases.size() + "**");
    }

    private static String plain(double bound) {
        return String.valueOf(bound).replaceAll("\\.0$", "");
    }
}
