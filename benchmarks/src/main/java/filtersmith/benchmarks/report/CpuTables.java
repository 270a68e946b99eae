package filtersmith.benchmarks.report;

import static filtersmith.benchmarks.report.Results.figure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of the CPU's performance page. */
record CpuTables(Results all) {
    String usersKernels() {
        Markdown table = new Markdown("Filter", "Variant", "Ours, ms", "Plain Java, ms", "OpenCV, ms");
        for (Result result : all.table("cpu-kernels", "(?!median).*")) {
            table.row(
                    result.filter(),
                    result.variant(),
                    milliseconds(result, "ours_us"),
                    milliseconds(result, "plain_us"),
                    milliseconds(result, "opencv_us"));
        }
        List<Result> twinned = having(all.table("cpu-kernels"), "plain_us");
        return "Our time is " + meanRatio(twinned, "plain_us") + " of plain Java's, and we lead in "
                + leads(twinned, "plain_us") + " cases.\n\n" + table;
    }

    String medians() {
        return byVariant(
                all.table("cpu-kernels", "median.*"),
                result -> milliseconds(result, "ours_us")
                        + (result.text("opencv_us").isEmpty() ? "" : " / " + milliseconds(result, "opencv_us")));
    }

    String resizes() {
        List<Result> results = all.table("cpu-resize");
        return "Our time is " + meanRatio(results, "opencv_us") + " of OpenCV's.\n\n"
                + byVariant(
                        results, result -> milliseconds(result, "ours_us") + " / " + milliseconds(result, "opencv_us"));
    }

    /** The mean is over the first picture of each job, which is its usual one. */
    String measurements() {
        List<Result> results = having(all.table("cpu-measurements"), "opencv_us");
        List<Result> usual = results.stream()
                .collect(
                        Collectors.toMap(Result::filter, result -> result, (first, later) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
        return "Our time is " + meanRatio(usual, "opencv_us") + " of OpenCV's on the noise and the blobs, and "
                + meanRatio(results, "opencv_us") + " over all cases.\n\n"
                + byVariant(
                        results, result -> milliseconds(result, "ours_us") + " / " + milliseconds(result, "opencv_us"));
    }

    String measuringKernels() {
        List<Result> results = having(all.table("cpu-measurements"), "plain_us");
        Markdown table = new Markdown("Kernel", "Picture", "Ours, ms", "Plain Java, ms");
        for (Result result : results) {
            table.row(
                    result.filter(),
                    result.variant(),
                    milliseconds(result, "ours_us"),
                    milliseconds(result, "plain_us"));
        }
        return "Our time is " + meanRatio(results, "plain_us") + " of plain Java's.\n\n" + table;
    }

    String besidePeers() {
        Markdown table = new Markdown(
                "Threads",
                "Our time / BoofCV's",
                "Cases ahead of BoofCV",
                "Our time / OpenCV's",
                "Cases ahead of OpenCV");
        all.table("cpu").stream()
                .map(result -> result.text("threads"))
                .distinct()
                .forEach(threads -> {
                    List<Result> boofCv = having(onThreads(threads), "boofcv_us");
                    List<Result> openCv = having(onThreads(threads), "opencv_us");
                    table.row(
                            threads,
                            meanRatio(boofCv, "boofcv_us"),
                            leads(boofCv, "boofcv_us"),
                            meanRatio(openCv, "opencv_us"),
                            leads(openCv, "opencv_us"));
                });
        return table.toString();
    }

    String builtIns() {
        return byVariant(
                onThreads("1"),
                result -> Stream.of("ours_us", "boofcv_us", "opencv_us")
                        .map(column -> milliseconds(result, column))
                        .collect(Collectors.joining(" / ")));
    }

    private List<Result> onThreads(String threads) {
        return all.table("cpu").stream()
                .filter(result -> result.text("threads").equals(threads))
                .toList();
    }

    private static String byVariant(List<Result> results, Function<Result, String> cell) {
        List<String> variants =
                results.stream().map(CpuTables::variant).distinct().toList();
        Markdown table = new Markdown(
                Stream.concat(Stream.of("Filter"), variants.stream()).toArray(String[]::new));
        for (String filter : results.stream().map(Result::filter).distinct().toList()) {
            Stream<String> cells = variants.stream()
                    .map(variant -> results.stream()
                            .filter(result -> result.filter().equals(filter)
                                    && variant(result).equals(variant))
                            .map(cell)
                            .findFirst()
                            .orElse(""));
            table.row(Stream.concat(Stream.of(filter), cells).toArray(String[]::new));
        }
        return table.toString();
    }

    /** A video frame has no layout, and stands in the column of its result. */
    private static String variant(Result result) {
        return result.variant().equals("8u") ? "8u C3" : result.variant();
    }

    private static List<Result> having(List<Result> results, String peer) {
        return results.stream().filter(result -> !result.text(peer).isEmpty()).toList();
    }

    private static String meanRatio(List<Result> results, String peer) {
        return figure(Results.mean(results, result -> result.ratio("ours_us", peer)));
    }

    private static String leads(List<Result> results, String peer) {
        return results.stream()
                        .filter(result -> result.ratio("ours_us", peer) < 1)
                        .count() + " of " + results.size();
    }

    private static String milliseconds(Result result, String column) {
        return figure(result.number(column) / 1000);
    }
}
