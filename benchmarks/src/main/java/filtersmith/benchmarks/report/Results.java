package filtersmith.benchmarks.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** All files of the GPU benchmark. */
record Results(
        List<Result> gpu,
        List<Result> nppi,
        List<Result> alignment,
        List<Result> firstCalls,
        List<Result> garbage,
        List<Result> calls,
        List<Result> scaling,
        List<Result> chains,
        List<Result> smallImages,
        List<Result> video) {
    static final int WIDEST = 7680;
    static final String SMALL_MASKS = "(row|column) 7|(filter|dense|box|dilate) (3x3|5x5|7x7)";
    static final String COMMON_VARIANTS = "8u( C[134])?|(16u|32f) C1";

    static Results read(Path folder) throws IOException {
        return new Results(
                Result.read(folder.resolve("gpu.csv")),
                Result.read(folder.resolve("nppi.csv")),
                Result.read(folder.resolve("alignment.csv")),
                Result.read(folder.resolve("first-calls.csv")),
                Result.read(folder.resolve("garbage.csv")),
                Result.read(folder.resolve("calls.csv")),
                Result.read(folder.resolve("scaling.csv")),
                Result.read(folder.resolve("chains.csv")),
                Result.read(folder.resolve("small-images.csv")),
                Result.read(folder.resolve("video.csv")));
    }

    List<Result> cases(int width, String filters, String variants) {
        return gpu.stream()
                .filter(result -> result.number("width") == width
                        && result.filter().matches(filters)
                        && result.variant().matches(variants))
                .toList();
    }

    /** Returns these filters at the largest size, on the five common variants. */
    List<Result> cases(String filters) {
        return cases(WIDEST, filters, COMMON_VARIANTS);
    }

    /** Returns the typed API's case of the same variant. */
    Result typed(String filter, Result sameVariant) {
        return cases(WIDEST, filter, sameVariant.variant()).get(0);
    }

    List<Result> chainsBesideNpp() {
        return chains.stream().filter(chain -> !chain.text("npp_us").isEmpty()).toList();
    }

    static double mean(List<Result> results, ToDoubleFunction<Result> value) {
        return Math.exp(
                results.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
    }

    static String range(List<Result> results, ToDoubleFunction<Result> value) {
        DoubleSummaryStatistics spread = results.stream().mapToDouble(value).summaryStatistics();
        return figure(spread.getMin()) + (results.size() == 1 ? "" : " to " + figure(spread.getMax()));
    }

    /** Keeps about three digits. */
    static String figure(double value) {
        return Double.isNaN(value)
                ? "–"
                : String.format(Locale.ROOT, value < 2 ? "%.2f" : value < 20 ? "%.1f" : "%.0f", value);
    }
}
