package filtersmith.benchmarks.cpu;

import java.util.List;
import java.util.Locale;

/** One line of the results, in microseconds. A peer that lacks the filter has NaN. */
record Timing(Workload workload, int threads, double ours, double boofCv, double openCv) {
    static final String HEADER = "filter,variant,width,height,threads,ours_us,boofcv_us,opencv_us";

    String csv() {
        return String.join(
                ",",
                workload + "," + Workload.WIDTH + "," + Workload.HEIGHT + "," + threads,
                cell(ours),
                cell(boofCv),
                cell(openCv));
    }

    private static String cell(double microseconds) {
        return Double.isNaN(microseconds) ? "" : Long.toString(Math.round(microseconds));
    }

    /** Sums up the timings at one number of threads. */
    static String summary(List<Timing> all, int threads) {
        List<Timing> timings =
                all.stream().filter(each -> each.threads == threads).toList();
        return String.format(
                Locale.ROOT,
                "Threads: %d. As a geometric mean, our time is %.2f of BoofCV's and %.2f of OpenCV's. Behind BoofCV: %s",
                threads,
                geometricMean(
                        timings.stream().map(each -> each.ours / each.boofCv).toList()),
                geometricMean(
                        timings.stream().map(each -> each.ours / each.openCv).toList()),
                timings.stream()
                        .filter(each -> each.ours >= each.boofCv)
                        .map(Timing::workload)
                        .toList());
    }

    private static double geometricMean(List<Double> ratios) {
        return Math.exp(ratios.stream()
                .filter(ratio -> !ratio.isNaN())
                .mapToDouble(Math::log)
                .average()
                .orElse(Double.NaN));
    }
}
