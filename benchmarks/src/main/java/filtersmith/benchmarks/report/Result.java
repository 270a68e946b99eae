package filtersmith.benchmarks.report;

import java.util.List;
import java.util.stream.Collectors;

/** One line of a results file, whose cells hold no commas. */
record Result(List<String> columns, List<String> cells) {
    /** The columns that say what was timed. The number of kernels in a chain is a finding. */
    private static final List<String> NAMING = List.of("filter", "chain", "job", "variant", "width");

    static List<Result> parse(List<String> file) {
        List<List<String>> lines =
                file.stream().map(line -> List.of(line.split(",", -1))).toList();
        return lines.stream()
                .skip(1)
                .map(cells -> new Result(lines.get(0), cells))
                .toList();
    }

    /** Returns what tells this case from the others of its table, in any run. */
    String identity() {
        return columns.stream().filter(NAMING::contains).map(this::text).collect(Collectors.joining(" "));
    }

    String text(String column) {
        return cells.get(columns.indexOf(column));
    }

    /** An empty cell is NaN. */
    double number(String column) {
        return text(column).isEmpty() ? Double.NaN : Double.parseDouble(text(column));
    }

    double ratio(String dividend, String divisor) {
        return number(dividend) / number(divisor);
    }

    String filter() {
        return cells.get(0);
    }

    String variant() {
        return text("variant").replace('_', ' ');
    }

    double copies() {
        return ratio("ours_us", "copy_us");
    }

    double timesNpp() {
        return ratio("npp_us", "ours_us");
    }

    double timesTwin() {
        return ratio("twin_us", "ours_us");
    }
}
