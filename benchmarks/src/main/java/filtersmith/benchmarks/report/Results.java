package filtersmith.benchmarks.report;

import filtersmith.benchmarks.kernels.KernelCase;
import filtersmith.benchmarks.kernels.KernelCases;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The files of one run of the GPU benchmark. */
final class Results {
    static final int WIDEST = 7680;
    static final String SMALL_MASKS = "(row|column) 7|(filter|dense|box|dilate) (3x3|5x5|7x7)";
    static final String COMMON_VARIANTS = "8u( C[134])?|(16u|32f) C1";

    private final Function<String, List<String>> linesOfFile;
    private final Map<String, List<Result>> tables = new HashMap<>();

    Results(Function<String, List<String>> linesOfFile) {
        this.linesOfFile = linesOfFile;
    }

    List<Result> table(String name) {
        return tables.computeIfAbsent(name, unused -> Result.parse(linesOfFile.apply(name + ".csv")));
    }

    List<Result> table(String name, String filters) {
        return table(name).stream()
                .filter(result -> result.filter().matches(filters))
                .toList();
    }

    List<Result> cases(int width, String filters, String variants) {
        return table("gpu", filters).stream()
                .filter(result ->
                        result.number("width") == width && result.variant().matches(variants))
                .toList();
    }

    /** Returns these filters at the largest size, on the five common variants. */
    List<Result> cases(String filters) {
        return cases(WIDEST, filters, COMMON_VARIANTS);
    }

    /** Returns the rows of one of the lists of {@link KernelCases}. */
    List<Result> kernels(Function<KernelCases, List<KernelCase>> list) {
        List<String> names = list.apply(new KernelCases(WIDEST, WIDEST)).stream()
                .map(KernelCase::name)
                .toList();
        return table("kernels").stream()
                .filter(result -> names.contains(result.filter()))
                .toList();
    }

    /** Returns the geometric mean. */
    static double mean(List<Result> results, ToDoubleFunction<Result> value) {
        return Math.exp(
                results.stream().mapToDouble(value).map(Math::log).average().orElse(Double.NaN));
    }

    static String range(List<Result> results, ToDoubleFunction<Result> value) {
        DoubleSummaryStatistics spread =
                results.stream().mapToDouble(value).filter(Double::isFinite).summaryStatistics();
        if (spread.getCount() == 0) {
            return figure(Double.NaN);
        }
        return figure(spread.getMin()) + (spread.getCount() == 1 ? "" : " to " + figure(spread.getMax()));
    }

    /** Keeps about three digits. */
    static String figure(double value) {
        return Double.isNaN(value)
                ? "–"
                : String.format(Locale.ROOT, value < 2 ? "%.2f" : value < 20 ? "%.1f" : "%,.0f", value);
    }
}
