package filtersmith.benchmarks.report;

import static filtersmith.benchmarks.report.Results.figure;
import static filtersmith.benchmarks.report.Results.mean;
import static filtersmith.benchmarks.report.Results.range;

import filtersmith.benchmarks.kernels.KernelCases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The README's figures. */
final class Headline {
    private Headline() {}

    /** Returns the cases behind each row of the comparison with NPP. */
    static Map<String, List<Result>> besideNpp(Results all) {
        Map<String, List<Result>> rows = new LinkedHashMap<>();
        rows.put("40 filters with masks up to 7x7, at 7680x4320", all.cases(Results.SMALL_MASKS));
        rows.put("31-tap rows and columns, and 9x9", all.cases("(row|column) 31|filter 9x9"));
        rows.put("box 31x31", all.cases("box 31x31"));
        rows.put("dilate 31x31", all.cases("dilate 31x31"));
        rows.put("YUV 4:2:0 to BGR", all.cases("yuv.*"));
        rows.put("`Sharpen`, as written above", all.cases("user 3x3"));
        rows.put("to 32f, Gaussian, scale, to 8u, fused, at 3840x2160", all.table("chains", "to 32f>gaussian 5x5.*"));
        rows.put("Gaussian 15x15 and 31x31", all.table("kernels", "gaussian.*"));
        rows.put("bilateral 11x11", all.table("kernels", "bilateral.*"));
        rows.put("median 15x15", all.table("kernels", "median 15x15"));
        return rows;
    }

    static String of(Results all) {
        Markdown kernels = new Markdown(
                "A user's kernel, at 3840x2160", "Microseconds", "The same in plain CUDA", "Speed / CUDA's");
        for (Result c : all.kernels(KernelCases::headline)) {
            kernels.row(
                    c.filter() + ", " + c.variant(),
                    figure(c.number("ours_us")),
                    figure(c.number("twin_us")),
                    figure(c.timesTwin()));
        }
        List<Result> others = all.kernels(KernelCases::others);
        kernels.row(
                others.size() + " others, of many kinds",
                "",
                "",
                figure(mean(others, Result::timesTwin)) + " (" + range(others, Result::timesTwin) + ")");
        Markdown filters = new Markdown("Beside NPP 13", "Speed / NPP's", "Time / a memory copy's");
        besideNpp(all)
                .forEach((what, cases) ->
                        filters.row(what, figure(mean(cases, Result::timesNpp)), figure(mean(cases, Result::copies))));
        return new JobTables(all).headline() + "\n" + kernels + "\n" + filters
                + "\nA row of several cases has their geometric mean. For 1,000 images of 224x224, the speed is "
                + range(all.table("small-images"), c -> c.ratio("npp_loop_us", "ours_us"))
                + " times that of a loop over NPP.\n";
    }
}
